import { NoteTaker } from "../../logs/notes.ts";
import { readLogs } from "../../logs/read-log.ts";
import { jsonLines } from "../../logs/testing/logs.ts";
import { Analysis } from "../analysis.ts";
import { createJudge } from "../judge.ts";

export const LIGHT_TOOLS = [
  {
    name: "turn_on",
    description: "Turn a light on",
    parameters: { type: "object", properties: { room: { type: "string" }, shade: {} }, required: ["room"] },
  },
  {
    name: "get_order",
    parameters: { type: "object", properties: { order_id: { type: "string" } } },
  },
];

let made = 0;

/** A request body. Each step is `[tool, arguments, result]`, and a string is another message of the user's. */
export function talk(
  steps,
  {
    prompt = "Go",
    tools = LIGHT_TOOLS,
    idOf = () => `call_${String(++made).padStart(16, "0")}`,
    ...fields
  } = {},
) {
  const messages = steps.flatMap((step) => {
    if (typeof step === "string") return { role: "user", content: step };
    const [name, args, result] = step;
    const id = idOf();
    const reply = {
      role: "assistant",
      tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(args) } }],
    };
    return result === undefined ? reply : [reply, { role: "tool", tool_call_id: id, content: result }];
  });
  return {
    model: "small",
    ...fields,
    ...(tools && { tools: tools.map((tool) => ({ type: "function", function: tool })) }),
    messages: [
      { role: "system", content: "You run a house." },
      { role: "user", content: prompt },
      ...messages,
    ],
  };
}

export const logOf = (...bodies) => jsonLines(bodies);

/** What `report` finds in these files. */
export async function analyze(files, workspace = { tools: [] }) {
  const analysis = new Analysis(createJudge(workspace, { isBrief: true }));
  const sourceOf = (text) => ({ bytes: new Blob([text]).stream(), notes: new NoteTaker() });
  await analysis.read(readLogs([files].flat().map(sourceOf)));
  return analysis.finish();
}

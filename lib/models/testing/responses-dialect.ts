import * as z from "zod";
import { chatDialect } from "./chat-dialect.ts";
import {
  areUnique,
  type Dialect,
  demand,
  demandPlainRoot,
  isJsonObjectText,
  parse,
  pieces,
  USAGE,
} from "./dialect.ts";

export const ENCRYPTED_REASONING = "encrypted-by-openai";

const name = z.string().regex(/^[\w-]{1,64}$/);
const callId = z.string().min(1).max(64);
const request = z.object({
  model: z.string().min(1),
  input: z
    .array(
      z.union([
        z.object({
          type: z.literal("function_call"),
          call_id: callId,
          name,
          arguments: z.string().refine(isJsonObjectText),
        }),
        z.object({ type: z.literal("function_call_output"), call_id: callId, output: z.string() }),
        // With nothing stored, a reasoning item is known only by its encrypted content.
        z.object({ type: z.literal("reasoning"), encrypted_content: z.literal(ENCRYPTED_REASONING) }),
        z.object({
          type: z.literal("message").optional(),
          role: z.enum(["system", "developer", "user", "assistant"]),
          content: z.union([z.string(), z.array(z.object({ text: z.string() })).min(1)]),
        }),
      ]),
    )
    .min(1),
  tools: z
    .array(
      z.object({
        type: z.literal("function"),
        name,
        parameters: z.looseObject({ type: z.literal("object") }),
      }),
    )
    .optional(),
});

/** OpenAI's Responses. */
export const responsesDialect: Dialect = {
  ...chatDialect,
  path: /^\/responses$/,

  check(body) {
    const { input, tools = [] } = parse(request, body);
    demand(areUnique(tools.map((tool) => tool.name)), "Tool names must be unique");
    for (const tool of tools) demandPlainRoot(tool.parameters);
    const unanswered = new Set<string>();
    for (const item of input) {
      if (item.type === "function_call") unanswered.add(item.call_id);
      if (item.type === "function_call_output") {
        demand(unanswered.delete(item.call_id), `No tool call found for output with call_id ${item.call_id}`);
      }
    }
    demand(unanswered.size === 0, `No tool output found for function call ${[...unanswered][0]}`);
    const ids = input.flatMap((item) => (item.type === "function_call" ? [item.call_id] : []));
    demand(areUnique(ids), "Duplicate call_id");
  },

  content({ text, reasoning, calls }) {
    const events: object[] = [
      { type: "response.created", response: { id: "resp_1", created_at: 1, model: "test-model" } },
    ];
    let output_index = 0;
    function addItem(item: { id: string } & Record<string, unknown>, deltas: object[], done: object): void {
      events.push(
        { type: "response.output_item.added", output_index, item },
        ...deltas.map((delta) => ({ ...delta, item_id: item.id, output_index })),
        { type: "response.output_item.done", output_index, item: { ...item, status: "completed", ...done } },
      );
      output_index++;
    }
    const deltas = (type: string, whole: string, more = {}) =>
      pieces(whole).map((delta) => ({ type: `response.${type}.delta`, delta, ...more }));

    if (reasoning) {
      const summary = deltas("reasoning_summary_text", reasoning, { summary_index: 0 });
      addItem({ type: "reasoning", id: "rs_1" }, summary, { encrypted_content: ENCRYPTED_REASONING });
    }
    if (text) addItem({ type: "message", id: "msg_1" }, deltas("output_text", text), {});
    for (const { id, name, arguments: written } of calls) {
      const item = { type: "function_call", id: `fc_${output_index}`, call_id: id, name, arguments: "" };
      addItem(item, deltas("function_call_arguments", written), { arguments: written });
    }
    return events;
  },

  finish: ({ truncated }) => [
    {
      type: truncated ? "response.incomplete" : "response.completed",
      response: {
        incomplete_details: truncated ? { reason: "max_output_tokens" } : null,
        usage: { input_tokens: USAGE.input, output_tokens: USAGE.output },
      },
    },
  ],
};

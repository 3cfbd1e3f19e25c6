import { expect, test } from "vitest";
import { calls, jsonLines, result, says, user } from "../logs/testing/logs.ts";
import { createValidator } from "../validator/index.ts";
import { analyze } from "./testing/logs.ts";

const workspace = { tools: [{ name: "test" }, { name: "deploy", requires: ["test"] }] };
const [ask, deploy] = [user("Ship it"), calls("d", "deploy")];
const summary = user("Here is a summary of the conversation so far: the tests ran.");
const GAPS = {
  "a summary": [summary, ask],
  "a result without its call": [result("gone", "Passed"), ask],
  "a compaction item": [{ type: "compaction", encrypted_content: "x" }, ask],
};

const session = (...lines) => lines.map((line, n) => ({ sessionId: "s", uuid: `u${n}`, ...line }));
const said = (message, more) => ({ type: message.role, message, ...more });
const compacted = said(summary, { isCompactSummary: true });
const span = (attributes) => ({
  context: { trace_id: "a1", span_id: "b1" },
  attributes: {
    "gen_ai.operation.name": "chat",
    "gen_ai.input.messages": JSON.stringify([
      { role: "user", parts: [{ type: "text", content: "Ship it" }] },
    ]),
    "gen_ai.output.messages": JSON.stringify([{ parts: [{ type: "tool_call", id: "d", name: "deploy" }] }]),
    ...attributes,
  },
});
const judged = (records) => analyze(jsonLines(records), workspace);

test.each(
  Object.entries({
    ...Object.fromEntries(
      Object.entries(GAPS).map(([name, before]) => [name, [{ messages: [...before, deploy] }]]),
    ),
    "an earlier response": [{ previous_response_id: "r", input: [ask, deploy] }],
    "an earlier response and a stored prompt": [
      { previous_response_id: "r", prompt: { id: "p" }, input: [ask, deploy] },
    ],
    "a session that begins with its summary": session(compacted, said(deploy)),
    "a span whose messages are cut short": [span({ "gen_ai.input.messages": '[{"role' })],
  }),
)("in a log, a prerequisite may lie behind %s", async (_gap, records) => {
  expect(await judged(records)).toMatchObject({ calls: 1, rejected: 0 });
});

test.each(
  Object.entries({
    "a whole history": [{ messages: [ask, deploy] }],
    "a picture": [{ messages: [user([{ type: "image_url", image_url: { url: "x" } }]), deploy] }],
    "a stored prompt": [{ prompt: { id: "p" }, input: [ask, deploy] }],
    "a summary after the call": [{ messages: [ask, deploy, summary] }],
    "an agent's hidden instructions": session(said(ask), said(deploy)),
    "a summary of messages that the file holds": session(
      said(ask),
      said(says("Soon")),
      compacted,
      said(deploy),
    ),
    "a span whose system prompt is cut short": [span({ "gen_ai.system_instructions": '[{"type' })],
  }),
)("%s is no excuse for a missing prerequisite", async (_what, records) => {
  expect((await judged(records)).problems).toMatchObject([{ kind: "missing-prerequisite", calls: 1 }]);
});

test.each(Object.entries(GAPS))("where a verdict is enforced, %s is no excuse either", (_gap, messages) => {
  expect(createValidator(workspace).check({ name: "deploy" }, { messages })).toMatchObject({ gate: "order" });
});

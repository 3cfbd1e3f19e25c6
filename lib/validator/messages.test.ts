import { describe, expect, test } from "vitest";
import { createValidator } from "./index.ts";

const tools = [
  { name: "test", aliases: ["pytest"] },
  { name: "deploy", requires: ["test"] },
  { name: "read" },
];
const intents = [{ name: "review", patterns: ["review"], allowedTools: ["read"] }];
const validator = createValidator({ tools, intents });
const codeAfter = (messages, context = {}, judge = validator) =>
  judge.check({ name: "deploy" }, { messages, ...context }).code ?? "ok";
const user = (content) => ({ role: "user", content });

const chat = (content, name = "test", id = "c") => [
  { role: "assistant", tool_calls: [{ id, function: { name, arguments: "{}" } }] },
  { role: "tool", tool_call_id: id, content },
];
const anthropic = (content, is_error) => [
  { role: "assistant", content: [{ type: "tool_use", id: "c", name: "test", input: {} }] },
  user([{ type: "tool_result", tool_use_id: "c", content, is_error }]),
];
const bedrock = (text, status) => [
  { role: "assistant", content: [{ toolUse: { toolUseId: "c", name: "test", input: {} } }] },
  user([{ toolResult: { toolUseId: "c", content: [{ text }], status } }]),
];
const sdk = (value, type = "text") => [
  { role: "assistant", content: [{ type: "tool-call", toolCallId: "c", toolName: "test", input: {} }] },
  {
    role: "tool",
    content: [{ type: "tool-result", toolCallId: "c", toolName: "test", output: { type, value } }],
  },
];
const DIALECTS = {
  chat,
  anthropic,
  bedrock,
  sdk,
  responses: (output) => [
    { type: "function_call", call_id: "c", name: "test", arguments: "{}" },
    { type: "function_call_output", call_id: "c", output },
  ],
  gemini: (output) => [
    { role: "model", parts: [{ functionCall: { name: "test" } }] },
    { role: "user", parts: [{ functionResponse: { name: "test", response: { output } } }] },
  ],
  "gemini, from Python": (result) => [
    { role: "model", parts: [{ text: null, function_call: { id: null, name: "test", args: {} } }] },
    { role: "tool", parts: [{ text: null, function_response: { name: "test", response: { result } } }] },
  ],
  ui: (output) => [
    { role: "assistant", parts: [{ type: "tool-test", toolCallId: "c", state: "output-available", output }] },
  ],
  langchain: (content) => [
    { type: "ai", content: "", tool_calls: [{ id: "c", name: "test", args: {} }] },
    { type: "tool", tool_call_id: "c", content, status: "success" },
  ],
};

describe.each(Object.entries(DIALECTS))("%s", (_, turn) => {
  test("a good result meets a prerequisite, and an error does not", () => {
    expect(codeAfter([user("Go"), ...turn("12 passed, 0 errors")])).toBe("ok");
    expect(codeAfter([user("Go"), ...turn("Error: 3 tests failed")])).toBe("missing-prerequisite");
  });

  test("a result is not the user's message", () => {
    expect(codeAfter([user("Go"), ...turn("ready for review")])).toBe("ok");
    expect(codeAfter([user("Review it"), ...turn("fine")])).toBe("intent-violation");
  });
});

test("a format's own flag decides before the text does", () => {
  for (const turn of [anthropic("fine", true), bedrock("fine", "error"), sdk("fine", "error-text")])
    expect(codeAfter(turn)).toBe("missing-prerequisite");
  for (const turn of [anthropic("Error: a log line", false), bedrock("Error: a log line", "success")])
    expect(codeAfter(turn)).toBe("ok");
});

test("a workspace's patterns find more errors", () => {
  const strict = createValidator({ tools, policy: { errorPatterns: ["\\bred\\b"] } });
  expect(codeAfter(chat("The suite is RED"))).toBe("ok");
  expect(codeAfter(chat("The suite is RED"), {}, strict)).toBe("missing-prerequisite");
  expect(codeAfter(anthropic("red", false), {}, strict)).toBe("missing-prerequisite");
  expect(() => createValidator({ tools, policy: { errorPatterns: ["("] } })).toThrow("errorPatterns[0]");
});

test("our own feedback, sent back as a result, is no success", () => {
  const custom = createValidator({
    tools,
    policy: { templates: { truncated: "{name} was cut off, sorry" } },
  });
  for (const judge of [validator, custom]) {
    const { feedback } = judge.check({ name: "test", arguments: '{"a": "' });
    expect(codeAfter(chat(feedback), {}, judge)).toBe("missing-prerequisite");
  }
});

test("a call without a result has not succeeded, and a result under a repaired name has", () => {
  expect(codeAfter(chat("fine").slice(0, 1))).toBe("missing-prerequisite");
  expect(codeAfter(chat("fine", "pytest"))).toBe("missing-prerequisite");
  expect(
    codeAfter(chat("fine", "pytest"), {}, createValidator({ tools, policy: { repairNames: true } })),
  ).toBe("ok");
});

test("a message without an intent keeps the one before it", () => {
  expect(codeAfter([user("Review it"), ...chat("fine"), user("Yes"), user("Do it")])).toBe(
    "intent-violation",
  );
  expect(codeAfter("Review it")).toBe("intent-violation");
});

test("the older fields override what the messages say", () => {
  const messages = [user("Review it"), ...chat("fine")];
  expect(codeAfter(messages, { objective: "Go" })).toBe("ok");
  expect(codeAfter(messages, { objective: "Go", succeeded: [] })).toBe("missing-prerequisite");
  expect(codeAfter(messages, { objective: undefined })).toBe("intent-violation");
});

test("what cannot be read is left out with a warning, and never throws", () => {
  const cyclic = { role: "tool", content: {} };
  cyclic.content.self = cyclic;
  expect(
    validator.check({ name: "read" }, { messages: [7, null, { role: "critic" }, cyclic] }),
  ).toMatchObject({
    ok: true,
    warnings: [{ message: "Left out 4 messages in no known format" }],
  });
});

test("a list that is changed between checks gets the verdict of what it now holds", () => {
  const filler = Array.from({ length: 30 }, (_, at) => chat("text", "read", `r${at}`)).flat();
  const messages = [user("Go"), ...chat("fine"), ...filler];
  expect(codeAfter(messages)).toBe("ok");
  expect(codeAfter(messages.slice(0, 2))).toBe("missing-prerequisite");
  messages[2] = { ...messages[2], content: "Error: no" };
  expect(codeAfter(messages)).toBe("missing-prerequisite");
  messages.push(...chat("fine"));
  expect(codeAfter(messages)).toBe("ok");
  messages.at(-1).content = "Error: filled in later";
  expect(codeAfter(messages)).toBe("missing-prerequisite");
});

test.each([
  ["one growing list", (messages) => messages],
  ["copies of it", (messages) => [user("Go"), ...messages]],
])("judging each call in turn reads a message a fixed number of times, given %s", (_, given) => {
  const readsAt = (turns) => {
    let reads = 0;
    const messages = [];
    for (let at = 0; at < turns; at++) {
      validator.check({ name: "deploy" }, { messages: given(messages) });
      const [call, result] = chat("fine", "read", `r${at}`);
      messages.push(call, Object.defineProperty(result, "content", { get: () => String(++reads && at) }));
    }
    return reads;
  };
  expect(readsAt(1000)).toBeLessThan(11 * readsAt(100));
});

import fc from "fast-check";
import { expect, test } from "vitest";
import type { Message } from "../../conversation/message.ts";
import { answerOf, errorOf, QUESTION, recordedFaults, serve } from "../../models/testing/ask.ts";
import { chatChunk } from "../../models/testing/chat-dialect.ts";
import type { ScriptedReply } from "../../models/testing/provider-server.ts";
import { CallAssembler } from "./assembler.ts";
import * as wire from "./chunks.ts";

const OSLO = '{"city":"Oslo"}';
const ROME = '{"city":"Rome"}';
const W = "get_weather";

/** A fragment: index, id, name, arguments. `_` leaves one out. */
type Sent = [index?: number | null, id?: string | null, name?: string | null, written?: unknown];
const _ = undefined;

function chunksOf(fragments: Sent[]): object[] {
  return fragments.map(([index, id, name, written]) =>
    chatChunk({ tool_calls: [{ index, id, function: { name, arguments: written } }] }),
  );
}

async function handleFor(...script: ScriptedReply[]) {
  return (await serve("openai-compatible", script)).handle;
}

async function callsIn(reply: ScriptedReply): Promise<string[]> {
  const { calls } = await answerOf(await handleFor(reply));
  return calls.map((call) => `${call.name} ${call.arguments}`);
}

test.each(recordedFaults<{ chunks: object[] }>(/^stream-/))("$id: $kind", async ({ id, input }) => {
  const { calls } = await answerOf(await handleFor(input));
  const expected = [{ id: "c1", name: W, arguments: OSLO }];
  if (id === "fault-29") expected.push({ id: "c2", name: W, arguments: ROME });
  expect(calls).toMatchObject(expected);
  expect(calls.at(-1)?.notes).toHaveLength(1);
});

const ONE = [`${W} ${OSLO}`];
const TWO = [`${W} ${OSLO}`, `${W} ${ROME}`];

// biome-ignore format: one case to a line
const CASES: [string, Sent[], string[]][] = [
  ["interleaved calls", [[0, "a", W, '{"city":'], [1, "b", W, '{"city":'], [0, _, _, '"Oslo"}'], [1, _, _, '"Rome"}']], TWO],
  ["interleaved calls told apart only by id", [[_, "a", W, ""], [_, "b", W, ""], [_, "a", _, OSLO], [_, "b", _, ROME]], TWO],
  ["two calls without index or id", [[_, _, W, OSLO], [_, _, W, ROME]], TWO],
  ["two calls in pieces on one index, without ids", [[0, _, W, ""], [0, _, _, OSLO], [0, _, W, ""], [0, _, _, ROME]], TWO],
  ["two calls with one index and one id", [[0, "a", W, OSLO], [0, "a", W, ROME]], TWO],
  ["two calls without arguments on one index", [[0, "a", "one", ""], [0, "b", "two", ""]], ["one ", "two "]],
  ["null for what is left out", [[0, "a", W, null], [null, null, null, OSLO]], ONE],
  ["an index that starts at one", [[1, "a", W, ""], [1, "", "", OSLO]], ONE],
  ["a new index for every fragment", [[0, "a", W, ""], [1, _, _, '{"city":'], [2, _, _, '"Oslo"}']], ONE],
  ["a new id for every fragment", [[0, "a", W, ""], [0, "b", _, '{"city":'], [0, "c", W, '"Oslo"}']], ONE],
  ["a name in pieces", [[0, "a", "get_", ""], [0, _, "weather", ""], [0, _, _, OSLO]], ONE],
  ["a name that grows", [[0, "a", "get_", ""], [0, _, W, OSLO]], ONE],
  ["a name that comes last", [[0, "a", _, OSLO], [0, _, W, ""]], ONE],
  ["a name repeated before a nested object", [[0, "a", W, '{"a":'], [0, "a", W, '{"b":"}"}'], [0, "a", W, "}"], [0, "a", W, ""]], [`${W} {"a":{"b":"}"}}`]],
  ["a whole call sent again", [[0, "a", W, '{"city":'], [0, _, _, '"Oslo"}'], [0, "a", W, OSLO]], ONE],
  ["an empty object before the arguments", [[0, "a", W, "{}"], [0, _, _, OSLO]], ONE],
  ["fragments that each repeat all before", [[0, "a", W, '{"city":'], [0, _, _, '{"city":"Os'], [0, _, _, OSLO], [1, "b", W, "{"], [1, _, _, ROME]], TWO],
  ["pieces, and then the whole", [[0, "a", W, '{"city":'], [0, _, _, '"Os'], [0, _, _, OSLO]], ONE],
  ["a nested object that begins as its parent does", [[0, "a", W, '{"city":'], [0, _, _, OSLO], [0, _, _, "}"]], [`${W} {"city":${OSLO}}`]],
  ["arguments as an object", [[0, "a", W, { city: "Oslo" }]], ONE],
  ["arguments as a nameless call", [[0, "a", W, "{}"], [1, "b", "", OSLO]], ONE],
  ["an empty name", [[0, "a", "", OSLO]], [` ${OSLO}`]],
  ["no name", [[0, "a", _, OSLO]], [` ${OSLO}`]],
  ["a nameless call after a whole one", [[0, "a", W, OSLO], [1, "b", "", ROME]], [...ONE, ` ${ROME}`]],
  ["an empty entry", [[0, "a", W, OSLO], [1, "", "", ""]], ONE],
  ["names that objects inherit", [[0, "a", "constructor", "{}"], [1, "b", "__proto__", "{}"]], ["constructor {}", "__proto__ {}"]],
];

test.each(CASES)("%s", async (_title, fragments, expected) => {
  expect(await callsIn({ chunks: chunksOf(fragments) })).toEqual(expected);
});

test("a nested object that is cut short does not pass for its parent", async () => {
  const chunks = [
    ...chunksOf([
      [0, "a", W, '{"city":'],
      [0, _, _, OSLO],
    ]),
    chatChunk({}, "length"),
  ];
  expect(await callsIn({ chunks })).toEqual([`${W} {"city":${OSLO}`]);
});

test("arguments that come as an object keep their digits", async () => {
  const written = ['{"id": 1234567890123456789}', '{"id": 1234567890123456788, "arguments": {"n": 1.50}}'];
  const entries = written.map((each) => `{"function": {"name": "get", "arguments": ${each}}}`);
  const reader = new wire.ChunkReader();
  const reply = new Response(`{"choices": [{"message": {"tool_calls": [${entries}]}}]}`);
  for await (const chunk of wire.chunksOf(reply.body)) reader.read(chunk);
  expect(reader.calls().map(({ input }) => input)).toEqual(written);
});

test("any split of any calls is put together again, whichever label the server gets wrong", () => {
  const written = fc
    .dictionary(fc.string(), fc.jsonValue(), { minKeys: 1 })
    .map((value) => JSON.stringify(value));
  const calls = fc.array(fc.record({ name: fc.constantFrom("a", "b"), arguments: written }), {
    minLength: 1,
  });
  const server = fc.record({
    index: fc.constantFrom("right", "zero", "none"),
    id: fc.constantFrom("first", "always", "none"),
    repeatsName: fc.boolean(),
    size: fc.integer({ min: 1, max: 9 }),
  });
  const property = fc.property(calls, server, (sent, { index, id, repeatsName, size }) => {
    const assembler = new CallAssembler();
    for (const [position, call] of sent.entries()) {
      for (let at = 0; at < call.arguments.length; at += size) {
        assembler.add({
          index: { right: position, zero: 0, none: undefined }[index],
          id: id === "always" || (id === "first" && at === 0) ? `c${position}` : "",
          name: repeatsName || at === 0 ? call.name : "",
          arguments: call.arguments.slice(at, at + size),
        });
      }
    }
    expect(assembler.calls()).toMatchObject(sent);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a server that ignores `stream` is understood", async () => {
  const tool_calls = [OSLO, { city: "Rome" }].map((written) => ({
    function: { name: W, arguments: written },
  }));
  const message = { role: "assistant", content: "Looking", reasoning: "Hm", tool_calls };
  const body = { choices: [{ message }], usage: { prompt_tokens: 4, completion_tokens: 2 } };
  expect(await answerOf(await handleFor({ body }))).toMatchObject({
    text: "Looking",
    reasoning: [{ text: "Hm" }],
    calls: [{ arguments: OSLO }, { arguments: ROME }],
    usage: { inputTokens: 4, outputTokens: 2 },
  });
});

test("the older `function_call`, stray fields and a missing last blank line are understood", async () => {
  const delta = { role: "model", function_call: { name: W, arguments: OSLO } };
  const events = [
    { usage: null },
    { error: null, choices: [{ delta, finish_reason: "" }] },
    chatChunk({}, "stop"),
  ];
  const body = `: keep-alive\r\n\r\n${events.map((event) => `data: ${JSON.stringify(event)}`).join("\r\n\r\n")}`;
  expect(await callsIn({ body })).toEqual(ONE);
});

test("[DONE] ends the reply though the connection stays open, but is no finish by itself", async () => {
  const call = chunksOf([[0, "a", W, OSLO]]);
  expect(await callsIn({ chunks: [...call, chatChunk({}, "stop"), "[DONE]"], end: "hang" })).toEqual(ONE);
  expect((await errorOf(await handleFor({ chunks: [...call, "[DONE]"], end: "early" }))).code).toBe(
    "cut-off",
  );
});

test.each<[ScriptedReply, string]>([
  [{ chunks: ["{not json"] }, "bad-response"],
  [{ body: { hello: "world" } }, "bad-response"],
  [{ body: '{"choices": [{"mess' }, "cut-off"],
  [{ body: "" }, "cut-off"],
  [{ calls: Array.from({ length: 129 }, () => ({ name: W })) }, "bad-response"],
])("a reply that cannot be used is an error (%#)", async (reply, code) => {
  expect((await errorOf(await handleFor(reply))).code).toBe(code);
});

test("a thought signature goes back to the server that sent it", async () => {
  const extra_content = { google: { thought_signature: "signed" } };
  const chunks = [
    chatChunk({ tool_calls: [{ id: "a", function: { name: W, arguments: OSLO }, extra_content }] }),
  ];
  const server = await serve("openai-compatible", [{ chunks }, { text: "Done" }]);
  const messages: Message[] = [
    QUESTION,
    { role: "assistant", text: "", calls: (await answerOf(server.handle)).calls },
  ];
  await answerOf(server.handle, { messages });
  expect(server.requests[1]?.body.messages).toMatchObject([{}, {}, { tool_calls: [{ extra_content }] }, {}]);
});

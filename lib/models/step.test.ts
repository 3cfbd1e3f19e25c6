import { expect, test, vi } from "vitest";
import type { Part } from "../dialects/streams.ts";
import type { Injection } from "../events/model.ts";
import { answerOf, ask, errorOf, FINISH, modelOf, QUESTION, recordedFaults, serve } from "./testing/ask.ts";

const injected: Injection = { kind: "typo", original: { name: "get_weather", arguments: "{}" } };
const providerMetadata = { toolgate: { injected } };
const MARKUP = '<tool_call>{"name": "get_weather", "arguments": {"city": "Oslo"}}</tool_call>';

function call(toolCallId: string, toolName = "get_weather", input = '{"city":"Oslo"}') {
  return { type: "tool-call", toolCallId, toolName, input } as const;
}

function text(delta: string): Part {
  return { type: "text-delta", id: "t", delta };
}

function thought(delta: string): Part {
  return { type: "reasoning-delta", id: "r", delta };
}

type Message = { tool_calls: { id: string; function: { name: string; arguments: string } }[] };

test.each(recordedFaults<{ message: Message }>(/^(missing|duplicate)-id$/))(
  "$id: $kind",
  async ({ input }) => {
    const sent = input.message.tool_calls.map(({ id, function: rest }) => ({ id, ...rest }));
    const server = await serve("openai-compatible", [
      { calls: sent },
      { body: { choices: [{ message: input.message, finish_reason: "tool_calls" }] } },
      { text: "Done" },
    ]);
    const messages: Message[] = [QUESTION];
    const ids = new Set<string>();
    for (const _ of ["streamed", "plain"]) {
      const { calls } = await answerOf(server.handle, { messages });
      expect(calls.map((each) => each.arguments)).toEqual(sent.map((each) => each.arguments));
      expect(calls.at(-1)?.notes).toEqual([expect.stringMatching(/had no id|already in use/)]);
      messages.push({ role: "assistant", text: "", calls });
      for (const { id } of calls) messages.push({ role: "tool", callId: id, text: "Sunny", isError: false });
      for (const { id } of calls) ids.add(id);
    }
    expect(ids.size).toBe(sent.length * 2);
    expect((await answerOf(server.handle, { messages })).text).toBe("Done");
  },
);

test("an id is kept when it is usable and new to the conversation", async () => {
  const messages: Message[] = [
    QUESTION,
    { role: "assistant", text: "", calls: [{ id: "old", name: "a", arguments: "" }] },
  ];
  const model = modelOf([call("functions.get_weather:0"), call("old"), call("a b\n"), FINISH]);
  const { calls } = await answerOf(model, { messages });
  const fresh = expect.stringMatching(/^[a-z0-9]{9}$/);
  expect(calls.map(({ id }) => id)).toEqual(["functions.get_weather:0", fresh, fresh]);
});

test("an injection moves to the call, and is never sent back", async () => {
  const signed = { ...providerMetadata, test: { signature: "s" } };
  const { calls } = await answerOf(modelOf([{ ...call("c1"), providerMetadata: signed }, FINISH]));
  expect(calls[0]?.injected).toEqual(injected);
  const messages: Message[] = [QUESTION, { role: "assistant", text: "", calls }];
  const sent = JSON.stringify((await answerOf(modelOf([FINISH]), { messages })).requests);
  expect(sent).toContain('"providerOptions":{"test":{"signature":"s"}}');
  expect(sent).not.toMatch(/toolgate|injected/);
});

test("an injection on a block of text moves to the call that leaked there, and to no other", async () => {
  const parts: Part[] = [
    { type: "text-start", id: "a" },
    text(`Looking. ${MARKUP.replace("Oslo", "Rome")}`),
    { type: "text-start", id: "b", providerMetadata },
    text(`\n${MARKUP}`),
    FINISH,
  ];
  const answer = await answerOf(modelOf(parts));
  expect(answer.calls.map((each) => [each.leaked, each.injected])).toEqual([
    ["hermes", undefined],
    ["hermes", injected],
  ]);
  expect(answer).toMatchObject({ text: "Looking.", finishReason: "tool-calls" });
});

test("a call in the reasoning counts only when the turn ended there", async () => {
  const ended = await answerOf(modelOf([thought(`Hm. ${MARKUP}`), FINISH]));
  expect(ended.calls).toMatchObject([{ name: "get_weather", notes: [expect.stringContaining("reasoning")] }]);
  expect((await answerOf(modelOf([thought(MARKUP), text("No need."), FINISH]))).calls).toEqual([]);
  expect((await answerOf(modelOf([thought(MARKUP), call("c1", "other"), FINISH]))).calls).toHaveLength(1);
});

test("a call that is both made and left in the text runs once", async () => {
  const answer = await answerOf(modelOf([text(MARKUP), call("c1"), FINISH]));
  expect(answer).toMatchObject({ text: "", calls: [{ id: "c1" }] });
});

test("estimated usage is labelled", async () => {
  const { usage } = await answerOf(
    modelOf([{ ...FINISH, providerMetadata: { toolgate: { estimated: true } } }]),
  );
  expect(usage).toEqual({ inputTokens: 3, outputTokens: 2, estimated: true });
});

test("a stream without a finish is cut off, and the text that was held back is shown", async () => {
  const error = await errorOf(modelOf([text(`Looking. ${MARKUP}`), call("c1")]));
  expect(error).toMatchObject({ code: "cut-off", shown: { text: `Looking. ${MARKUP}` } });
});

test("a reply is bounded in size and in calls", async () => {
  function* endless() {
    for (;;) yield text("again ".repeat(10_000));
  }
  expect((await errorOf(modelOf(endless()))).message).toContain("4,000,000 characters");
  const many = Array.from({ length: 129 }, (_, at) => call(`c${at}`));
  expect((await errorOf(modelOf([...many, FINISH]))).message).toContain("128 calls");
  expect((await errorOf(modelOf([text(MARKUP.repeat(5000)), FINISH]))).message).toContain("128 calls");
});

test("a model that ignores the signal is still timed out, and still stopped", async () => {
  async function* stuck() {
    yield text("One moment");
    await new Promise(() => undefined);
  }
  expect((await errorOf({ ...modelOf(stuck()), timeoutMs: 20 })).code).toBe("timeout");

  const languageModel = { ...modelOf([]).languageModel, doStream: () => new Promise<never>(() => undefined) };
  const signal = AbortSignal.timeout(20);
  await expect(ask({ languageModel }, { signal })).rejects.toSatisfy((reason) => reason === signal.reason);
});

test("nothing is sent once stopped", async () => {
  const onRequest = vi.fn();
  await expect(ask(modelOf([FINISH]), { signal: AbortSignal.abort("stopped"), onRequest })).rejects.toBe(
    "stopped",
  );
  expect(onRequest).not.toHaveBeenCalled();
});

test("a callback's failure is not blamed on the model", async () => {
  const server = await serve("openai-compatible", [{ text: "Hello", end: "hang" }]);
  const failure = new Error("The disk is full");
  const refuse = () => {
    throw failure;
  };
  await expect(ask(server.handle, { onRequest: refuse })).rejects.toBe(failure);
  expect(server.requests).toEqual([]);
  await expect(ask(server.handle, { onDelta: refuse })).rejects.toBe(failure);
  await server.requests[0]?.closed;
});

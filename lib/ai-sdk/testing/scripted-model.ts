import { generateText, simulateReadableStream, stepCountIs, streamText } from "ai";
import { MockLanguageModelV3 } from "ai/test";

const USAGE = { inputTokens: { total: 10 }, outputTokens: { total: 3 } };

export const text = (words, providerMetadata) => ({ type: "text", text: words, providerMetadata });

export const call = (toolName, input = {}, more = {}) => ({
  type: "tool-call",
  toolCallId: crypto.randomUUID(),
  toolName,
  input: typeof input === "string" ? input : JSON.stringify(input),
  ...more,
});

/** A model that gives these replies in turn, whole or streamed. A reply is a list of content, or an error to throw. */
export function scriptedModel(...replies) {
  const prompts = [];
  function next({ prompt }) {
    const content = replies[prompts.push(prompt) - 1] ?? [text("Done.")];
    if (content instanceof Error) throw content;
    const unified = content.some(({ type }) => type === "tool-call") ? "tool-calls" : "stop";
    return { content, finishReason: { unified, raw: unified }, usage: USAGE, warnings: [] };
  }
  const model = new MockLanguageModelV3({
    doGenerate: async (options) => next(options),
    async doStream(options) {
      const { content, finishReason, usage } = next(options);
      const chunks = [
        { type: "stream-start", warnings: [] },
        ...content.flatMap(partsOf),
        { type: "finish", finishReason, usage },
      ];
      return { stream: simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null }) };
    },
  });
  return Object.assign(model, { prompts });
}

function partsOf(item, index) {
  const { type, toolCallId, toolName, providerMetadata, providerExecuted } = item;
  if (type === "tool-call") {
    const input = [
      { type: "tool-input-start", toolName, providerExecuted },
      { type: "tool-input-delta", delta: item.input },
      { type: "tool-input-end" },
    ];
    return [...input.map((part) => ({ ...part, id: toolCallId })), item];
  }
  if (item.text === undefined) return [item];
  const id = String(index);
  const deltas = item.text.match(/.{1,5}/gs).map((delta) => ({ type: `${type}-delta`, id, delta }));
  return [{ type: `${type}-start`, id, providerMetadata }, ...deltas, { type: `${type}-end`, id }];
}

/** Both ways of calling a model. Each gives the steps, or rejects with the error. */
export const WAYS = {
  generateText: async (settings) => (await generateText({ stopWhen: stepCountIs(5), ...settings })).steps,
  async streamText(settings) {
    const result = streamText({ stopWhen: stepCountIs(5), onError() {}, ...settings });
    for await (const part of result.fullStream) if (part.type === "error") throw part.error;
    return result.steps;
  },
};

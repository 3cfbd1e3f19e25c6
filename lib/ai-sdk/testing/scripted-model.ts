import * as sdk6 from "ai";
import { MockLanguageModelV3 } from "ai/test";
import * as sdk7 from "ai-v7";
import { MockLanguageModelV4 } from "ai-v7/test";

const USAGE = { inputTokens: { total: 10 }, outputTokens: { total: 3 } };

export const text = (words, providerMetadata) => ({ type: "text", text: words, providerMetadata });

export const call = (toolName, input = {}, more = {}) => ({
  type: "tool-call",
  toolCallId: crypto.randomUUID(),
  toolName,
  input: typeof input === "string" ? input : JSON.stringify(input),
  ...more,
});

/** A model that gives these replies in turn, whole or streamed. */
function scripted(Model, replies) {
  const prompts = [];
  function next({ prompt }) {
    const reply = replies[prompts.push(prompt) - 1] ?? [text("Done.")];
    if (reply instanceof Error) throw reply;
    const { content, ...more } = Array.isArray(reply) ? { content: reply } : reply;
    const unified = content.some(({ type }) => type === "tool-call") ? "tool-calls" : "stop";
    return { content, finishReason: { unified, raw: unified }, usage: USAGE, warnings: [], ...more };
  }
  const model = new Model({
    doGenerate: async (options) => next(options),
    async doStream(options) {
      const { content, finishReason, usage, providerMetadata } = next(options);
      const chunks = [
        { type: "stream-start", warnings: [] },
        ...content.flatMap(partsOf),
        { type: "finish", finishReason, usage, providerMetadata },
      ];
      return {
        stream: sdk6.simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null }),
      };
    },
  });
  return Object.assign(model, { prompts });
}

function partsOf(item, index) {
  const { type, toolCallId, toolName, providerMetadata, providerExecuted, citations } = item;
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
  return [
    { type: `${type}-start`, id, providerMetadata },
    ...deltas,
    { type: `${type}-end`, id, ...(citations && { citations }) },
  ];
}

/**
 * Both ways of calling a model with one version of the SDK. Each gives the steps, or rejects with the error.
 * A reply of `scriptedModel` is a list of content, fields of a whole result, or an error to throw.
 */
function waysOf({ generateText, streamText, stepCountIs }, Model) {
  const stopWhen = stepCountIs(5);
  return {
    scriptedModel: (...replies) => scripted(Model, replies),
    generateText: async (settings) => (await generateText({ stopWhen, ...settings })).steps,
    async streamText(settings) {
      const result = streamText({ stopWhen, onError() {}, ...settings });
      for await (const part of result.fullStream) if (part.type === "error") throw part.error;
      return result.steps;
    },
  };
}

export const SDK_6 = { ...sdk6, ...waysOf(sdk6, MockLanguageModelV3) };
export const SDK_7 = { ...sdk7, ...waysOf(sdk7, MockLanguageModelV4) };

export const { scriptedModel } = SDK_6;
export const WAYS = { generateText: SDK_6.generateText, streamText: SDK_6.streamText };

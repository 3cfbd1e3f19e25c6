import type { LanguageModelV3 } from "@ai-sdk/provider";
import { generateText, jsonSchema, type LanguageModel, tool, wrapLanguageModel } from "ai";
import { MockLanguageModelV3, simulateReadableStream } from "ai/test";
import { withToolgate } from "toolgate/ai-sdk";

let asked = 0;

/** It gets the name right once it has been told of it. */
function reply({ prompt }: { prompt: unknown }) {
  const toolName = JSON.stringify(prompt).includes("Did you mean") ? "get_weather" : "get_wether";
  return {
    call: { type: "tool-call", toolCallId: `call_${++asked}`, toolName, input: '{"city": "Oslo"}' } as const,
    finishReason: { unified: "tool-calls", raw: undefined } as const,
    usage: {
      inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
      outputTokens: { total: 1, text: 1, reasoning: 0 },
    },
  };
}

const model = new MockLanguageModelV3({
  async doGenerate(options) {
    const { call, ...rest } = reply(options);
    return { content: [call], warnings: [], ...rest };
  },
  async doStream(options) {
    const { call, ...rest } = reply(options);
    return { stream: simulateReadableStream({ chunks: [call, { type: "finish" as const, ...rest }] }) };
  },
});

const guarded: LanguageModelV3 = withToolgate(model);
const version: "v3" = withToolgate(model).specificationVersion;

const { toolResults } = await generateText({
  model: guarded,
  prompt: "What is the weather in Oslo?",
  tools: {
    get_weather: tool({
      inputSchema: jsonSchema<{ city: string }>({ type: "object", properties: { city: { type: "string" } } }),
      execute: ({ city }) => `Rain in ${city}`,
    }),
  },
});
console.log(JSON.stringify({ version, asked, results: toolResults.map(({ output }) => output) }));

export const ofAny = (any: LanguageModel) => wrapLanguageModel({ model: withToolgate(any), middleware: [] });
export const ofSome = <Model extends LanguageModel>(some: Model): LanguageModel => withToolgate(some);

// @ts-expect-error: a number is no model.
export const mistake = () => withToolgate(42);

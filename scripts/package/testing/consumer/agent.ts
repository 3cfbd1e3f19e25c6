import { generateText, jsonSchema, tool } from "ai";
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

const { toolResults } = await generateText({
  model: withToolgate(model),
  prompt: "What is the weather in Oslo?",
  tools: {
    get_weather: tool({
      inputSchema: jsonSchema<{ city: string }>({ type: "object", properties: { city: { type: "string" } } }),
      execute: ({ city }) => `Rain in ${city}`,
    }),
  },
});
console.log(JSON.stringify({ asked, results: toolResults.map(({ output }) => output) }));

// @ts-expect-error: a number is no model.
export const mistake = () => withToolgate(42);

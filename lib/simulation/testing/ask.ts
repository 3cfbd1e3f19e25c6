import type { LanguageModelV3CallOptions, LanguageModelV3StreamPart } from "@ai-sdk/provider";
import type { Tool } from "../../validator/index.ts";
import { simulatedModel } from "../model.ts";

export function optionsFor(request: string, tools: readonly Tool[]): LanguageModelV3CallOptions {
  return {
    prompt: [{ role: "user", content: [{ type: "text", text: request }] }],
    tools: tools.map(({ name, description, parameters = {} }) => ({
      type: "function",
      name,
      description,
      inputSchema: parameters,
    })),
  };
}

/** What the simulated model first says to a request. */
export async function firstReply(request: string, tools: readonly Tool[]) {
  const { content } = await simulatedModel().doGenerate(optionsFor(request, tools));
  return {
    text: content.map((part) => (part.type === "text" ? part.text : "")).join(""),
    calls: content
      .filter((part) => part.type === "tool-call")
      .map(({ toolName, input }) => ({ name: toolName, arguments: JSON.parse(input) })),
  };
}

export async function partsIn(
  stream: ReadableStream<LanguageModelV3StreamPart>,
): Promise<LanguageModelV3StreamPart[]> {
  const parts: LanguageModelV3StreamPart[] = [];
  await stream.pipeTo(new WritableStream({ write: (part) => void parts.push(part) }));
  return parts;
}

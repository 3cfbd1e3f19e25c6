import type { LanguageModelV3CallOptions, LanguageModelV3Message } from "@ai-sdk/provider";
import { parseJson, valueAt } from "../base/json/value.ts";
import type { Part } from "../dialects/streams.ts";
import type { ModelCall } from "../events/model.ts";

export const CUSTOM_TOOL = "openai.custom";

/** OpenAI's custom tools take free text. The gates see it as the parameter `input`, and everyone else as it was. */
export class CustomTools {
  private readonly names: Set<string>;

  constructor({ tools = [] }: LanguageModelV3CallOptions) {
    this.names = new Set(
      tools.flatMap((tool) => (tool.type === "provider" && tool.id === CUSTOM_TOOL ? tool.name : [])),
    );
  }

  forGates(part: Part): Part {
    return part.type === "tool-call" && this.names.has(part.toolName)
      ? { ...part, input: `{"input":${part.input}}` }
      : part;
  }

  forAgent(call: ModelCall): ModelCall {
    return this.names.has(call.name)
      ? { ...call, arguments: JSON.stringify(valueAt(parseJson(call.arguments), ["input"]) ?? "") }
      : call;
  }

  forModel(message: LanguageModelV3Message): LanguageModelV3Message {
    if (message.role !== "assistant") return message;
    const content = message.content.map((part) =>
      part.type === "tool-call" && this.names.has(part.toolName)
        ? { ...part, input: valueAt(part.input, ["input"]) ?? "" }
        : part,
    );
    return { ...message, content };
  }
}

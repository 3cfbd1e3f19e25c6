import type {
  LanguageModelV3Content,
  LanguageModelV3GenerateResult,
  LanguageModelV3StreamResult,
} from "@ai-sdk/provider";
import { cutOff, ModelFailure } from "../dialects/failure.ts";
import { partsOf } from "../dialects/streams.ts";

/** Answers `doGenerate` from a stream, so that both ways of calling a model get the same mending. */
export async function gather({
  stream,
}: LanguageModelV3StreamResult): Promise<LanguageModelV3GenerateResult> {
  const content: LanguageModelV3Content[] = [];
  for await (const part of partsOf(stream)) {
    const last = content.at(-1);
    if (part.type === "error") throw part.error;
    if (part.type === "finish") {
      return { content, finishReason: part.finishReason, usage: part.usage, warnings: [] };
    }
    if (part.type === "tool-call") content.push(part);
    else if (part.type === "text-start") content.push({ type: "text", text: "" });
    else if (part.type === "reasoning-start") content.push({ type: "reasoning", text: "" });
    else if (last?.type === "text" && part.type === "text-delta") last.text += part.delta;
    else if (
      last?.type === "reasoning" &&
      (part.type === "reasoning-delta" || part.type === "reasoning-end")
    ) {
      if (part.type === "reasoning-delta") last.text += part.delta;
      last.providerMetadata = part.providerMetadata ?? last.providerMetadata;
    }
  }
  throw new ModelFailure(cutOff());
}

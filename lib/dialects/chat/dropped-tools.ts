import type { LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import { isJsonObject, type JsonObject, valueAt } from "../../base/json/value.ts";
import { type FailedReply, fail } from "../failure.ts";

/** About twice what prose comes to, so that no way of writing the tools out is taken for leaving them out. */
const MOST_CHARACTERS_PER_TOKEN = 8;

/**
 * llama.cpp accepts tools that the model's chat template has no place for, and the only sign is a prompt too
 * short to hold them. It is known by its `timings`: other servers may not count the tokens that they had cached.
 */
export function droppedTools(
  chunk: JsonObject,
  tools: readonly LanguageModelV3FunctionTool[],
): FailedReply | undefined {
  const tokens = valueAt(chunk, ["usage", "prompt_tokens"]);
  if (!isJsonObject(chunk.timings) || typeof tokens !== "number" || tokens === 0) return undefined;
  const words = tools.map(({ name, description = "" }) => name + description.replace(/\W+/g, " ")).join("");
  if (tokens * MOST_CHARACTERS_PER_TOKEN >= words.length) return undefined;
  return fail(
    "refused",
    `The server left the tools out of the prompt, which came to only ${tokens} tokens. If this model's chat template has no tool calling, choose the text protocol in the model settings.`,
  );
}

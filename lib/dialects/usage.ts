import type { JsonObject } from "../base/json/value.ts";
import type { Part } from "./streams.ts";

export type Finish = Extract<Part, { type: "finish" }>;

/** A reply's own report of its tokens, with the two totals that a timeline shows. */
export function usageOf(raw?: JsonObject): Finish["usage"] {
  const count = (value: unknown) => (typeof value === "number" ? value : undefined);
  const [input, output] = [
    raw?.prompt_tokens ?? raw?.input_tokens,
    raw?.completion_tokens ?? raw?.output_tokens,
  ];
  return {
    inputTokens: { total: count(input), noCache: undefined, cacheRead: undefined, cacheWrite: undefined },
    outputTokens: { total: count(output), text: undefined, reasoning: undefined },
    raw: raw as Finish["usage"]["raw"],
  };
}

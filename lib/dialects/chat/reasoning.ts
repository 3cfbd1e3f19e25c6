import type { JSONObject, SharedV3ProviderMetadata } from "@ai-sdk/provider";
import { isJsonObject, type JsonObject, listOr } from "../../base/json/value.ts";
import type { Part } from "../streams.ts";
import type { WireRules } from "../wire-rules.ts";
import { choiceOf } from "./chunks.ts";

/** By type of detail, the field whose text a stream sends in fragments. */
const STREAMED_FIELDS = new Map<unknown, string>([
  ["reasoning.text", "text"],
  ["reasoning.summary", "summary"],
]);

/** Collects one reply's `reasoning_details`, which OpenRouter wants back as a whole reply would have had them. */
export class ReasoningDetails {
  private readonly details: JsonObject[] = [];

  read(chunk: JsonObject): void {
    const { delta, isWhole } = choiceOf(chunk);
    for (const fragment of listOr(delta.reasoning_details).filter(isJsonObject)) {
      const last = this.details.at(-1);
      const field = STREAMED_FIELDS.get(fragment.type);
      if (isWhole || !last || !field || !continues(last, fragment)) {
        this.details.push({ ...fragment });
        continue;
      }
      const given = Object.fromEntries(Object.entries(fragment).filter(([, value]) => value));
      const text = `${last[field] ?? ""}${fragment[field] ?? ""}`;
      this.details[this.details.length - 1] = { ...last, ...given, [field]: text };
    }
  }

  /** A block of reasoning that has no text, and carries the details. */
  parts(): Part[] {
    if (this.details.length === 0) return [];
    const id = "reasoning-details";
    const providerMetadata = { compatible: { reasoning_details: this.details as JSONObject[] } };
    return [
      { type: "reasoning-start", id },
      { type: "reasoning-end", id, providerMetadata },
    ];
  }
}

/** A signature ends its block. */
function continues(last: JsonObject, fragment: JsonObject): boolean {
  const isSameIndex = (last.index ?? fragment.index) === (fragment.index ?? last.index);
  return last.type === fragment.type && isSameIndex && !last.signature;
}

/** The fields in which a Chat Completions server gets back a reply's reasoning. Servers refuse those of others. */
export function reasoningFields(
  reasoning: readonly { text: string; providerData?: SharedV3ProviderMetadata }[],
  hasCalls: boolean,
  { reasoningContent }: WireRules,
): JSONObject {
  const isNeeded = reasoningContent === "all" || (reasoningContent === "with-calls" && hasCalls);
  const wanted = reasoning.filter(({ providerData }) => isNeeded || providerData?.compatible?.field);
  const details = reasoning.flatMap(({ providerData }) =>
    listOr(providerData?.compatible?.reasoning_details),
  );
  return {
    ...((isNeeded || wanted.length > 0) && { reasoning_content: wanted.map(({ text }) => text).join("") }),
    ...(details.length > 0 && { reasoning_details: details as JSONObject[] }),
  };
}

import type { SharedV3ProviderMetadata } from "@ai-sdk/provider";
import { listOr, objectOr } from "../base/json/value.ts";
import type { WireRules } from "./wire-rules.ts";

/** What Google documents for a call that Gemini did not sign. */
const NO_SIGNATURE = "skip_thought_signature_validator";

/** Whether this is the data of a thinking block of Claude's, as Anthropic's and Bedrock's own APIs give it. */
export function isThinkingBlock(data: SharedV3ProviderMetadata | undefined): boolean {
  return Object.values(data ?? {}).some(({ signature, redactedData }) => signature || redactedData);
}

/**
 * Whether this data holds Claude's thinking, by whatever route it came. Claude takes it back only after the very
 * instructions, tools and messages that it followed.
 */
export function isBound(data: SharedV3ProviderMetadata | undefined): boolean {
  const details = Object.values(data ?? {}).flatMap(({ reasoning_details }) => listOr(reasoning_details));
  return isThinkingBlock(data) || details.some((each) => /^anthropic/.test(String(objectOr(each).format)));
}

/**
 * The data for the call at this position of a reply. Gemini wants a signature on the first, which has none if it
 * was written as text, came from another model, or followed a call that was rejected.
 */
export function signedCall(
  data: SharedV3ProviderMetadata | undefined,
  position: number,
  { signsCalls }: WireRules,
): SharedV3ProviderMetadata | undefined {
  if (!signsCalls || position > 0 || data?.google?.thoughtSignature) return data;
  // An OpenAI-compatible provider gives the signature under its own name, and looks for it under Google's.
  const given = Object.values(data ?? {}).find(({ thoughtSignature }) => thoughtSignature);
  return { ...data, google: { ...data?.google, thoughtSignature: given?.thoughtSignature ?? NO_SIGNATURE } };
}

import type { RealModel } from "../events/model.ts";
import { type NameRule, PROVIDER_NAMES } from "../formats/provider-names.ts";

/** What a provider demands of a conversation, beyond what all of them do. */
export type WireRules = {
  names?: NameRule;
  callId?: RegExp;
  /** The assistant must speak between a tool result and the next user message. */
  answersResults?: boolean;
};

/** Two of the SDK's providers look names up in a plain object, and garble a call to `constructor` on replay. */
const INHERITED = new Set(Object.getOwnPropertyNames(Object.prototype));

export const NAME_RULES: Record<RealModel["provider"], NameRule> = {
  "openai-compatible": PROVIDER_NAMES.OpenAI,
  openai: { ...PROVIDER_NAMES.OpenAI, reserved: INHERITED },
  anthropic: { ...PROVIDER_NAMES.Anthropic, reserved: INHERITED },
  google: PROVIDER_NAMES.Gemini,
};

/** Mistral's rules live in its tokenizer, so they follow its models to whichever server hosts them. */
const MISTRAL = /(?:mi[sx]|codes|devs|magis|minis|pix|vox)tral/i;
const MISTRAL_ID = /^[a-zA-Z0-9]{9}$/;

/** For a model that someone else connected, whose provider can be any. Every provider takes such names. */
export function rulesForAny({ provider, modelId }: { provider: string; modelId: string }): WireRules {
  return { names: NAME_RULES.openai, callId: MISTRAL.test(provider + modelId) ? MISTRAL_ID : undefined };
}

export function rulesFor(model: RealModel): WireRules {
  if (model.protocol === "text") return {};
  const names = NAME_RULES[model.provider];
  if (model.provider !== "openai-compatible") return { names, callId: /^[\w-]{1,64}$/ };
  const isMistral = MISTRAL.test(model.id) || MISTRAL.test(new URL(model.baseUrl).hostname);
  return isMistral
    ? { names, callId: MISTRAL_ID, answersResults: true }
    : { names, callId: /^[\w.:-]{1,40}$/ };
}

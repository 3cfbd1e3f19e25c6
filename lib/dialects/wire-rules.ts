import type { RealModel } from "../events/model.ts";
import { type NameRule, PROVIDER_NAMES } from "../formats/provider-names.ts";

/** What a provider demands of a conversation, beyond what all of them do. */
export type WireRules = {
  names?: NameRule;
  callId?: RegExp;
  /** The assistant must speak between a tool result and the next user message. */
  answersResults?: boolean;
  /** A tool's schema may not have `oneOf` or the like at its root. */
  plainRoot?: boolean;
  /** The first call of each reply needs a thought signature. */
  signsCalls?: boolean;
  /** The replies that need `reasoning_content`, even an empty one. */
  reasoningContent?: "with-calls" | "all";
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

const PLAIN_ROOT = /anthropic|claude|\bgpt-\d|openai\.(?:com|azure|chat|responses)\b|^azure\./i;
const SIGNS_CALLS = /gemini-(?![12]\b)/i;
const ALL_REASONING = /deepseek(?:\.com|-v(?:[4-9]|\d\d))/i;
const CALL_REASONING = /deepseek-reasoner|moonshot\.(?:ai|cn)|kimi-k(?:2\.|2-thinking|[3-9])/i;

/** The rules that follow from the names of a model and of its server. */
function rulesByName(server: string, model: string): WireRules {
  const names = `${server} ${model}`;
  // OpenRouter carries every model's reasoning in `reasoning_details`.
  if (/openrouter/i.test(server)) return { plainRoot: PLAIN_ROOT.test(model) };
  return {
    plainRoot: PLAIN_ROOT.test(names),
    signsCalls: SIGNS_CALLS.test(model),
    reasoningContent: ALL_REASONING.test(names)
      ? "all"
      : CALL_REASONING.test(names)
        ? "with-calls"
        : undefined,
  };
}

/** For a model that someone else connected, whose provider can be any. Every provider takes such names. */
export function rulesForAny({ provider, modelId }: { provider: string; modelId: string }): WireRules {
  const callId = MISTRAL.test(provider + modelId) ? MISTRAL_ID : undefined;
  return { ...rulesByName(provider, modelId), names: NAME_RULES.openai, callId };
}

export function rulesFor(model: RealModel): WireRules {
  if (model.protocol === "text") return {};
  if (model.provider !== "openai-compatible") {
    return {
      names: NAME_RULES[model.provider],
      callId: /^[\w-]{1,64}$/,
      plainRoot: model.provider !== "google",
    };
  }
  const { hostname } = new URL(model.baseUrl);
  const rules = { ...rulesByName(hostname, model.id), names: NAME_RULES[model.provider] };
  return MISTRAL.test(model.id) || MISTRAL.test(hostname)
    ? { ...rules, callId: MISTRAL_ID, answersResults: true }
    : { ...rules, callId: /^[\w.:-]{1,40}$/ };
}

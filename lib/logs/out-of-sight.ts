import type { Conversation } from "../conversation/conversation.ts";
import type { LoggedConversation } from "./log.ts";

// Why a model saw more than its log holds. Each reason completes "Since …".

export const HELD_ELSEWHERE = "the provider holds earlier messages that are not in the log";
export const AGENT_PROMPT = "the agent's own instructions are not in its session file";
export const STORED_PROMPT = "the provider holds a stored prompt that is not in the log";
export const CUT_PROMPT = "a span holds only a part of its system prompt";

/** A prompt may hold values, but no calls. Every other reason means that earlier messages are missing. */
const ONLY_A_PROMPT = new Set([AGENT_PROMPT, STORED_PROMPT, CUT_PROMPT]);

const hidesMessages = (why: string | undefined): boolean => why !== undefined && !ONLY_A_PROMPT.has(why);

/** Of several reasons, the first that hides the most. */
export function widest(...reasons: (string | undefined)[]): string | undefined {
  return reasons.find(hidesMessages) ?? reasons.find(Boolean);
}

/** Tells an empty `Conversation` that its messages will come from this log, and what they lack. */
export function beginLog(conversation: Conversation, { outOfSight }: LoggedConversation): void {
  conversation.isLogged = true;
  if (outOfSight) conversation.loseSight(outOfSight, { hidesMessages: hidesMessages(outOfSight) });
}

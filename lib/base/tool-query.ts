const TOOLS = "(?:tools|functions|servers|capabilities)";
const QUALIFIERS = "(?:(?:me|us|all|of|the|your|available|existing|other|mcp|kinds?|sorts?) )*";
const TAILS =
  "(?: (?:are|is|there|available|exist|do|does|can|could|you|i|we|have|got|use|call|offer|access|to|me|here|that|now|right|currently|please|for|this|in|the|catalog|workspace))*";

const OPENINGS =
  "(?:(?:hi|hello|hey|there|good \\w+|thanks|ok|okay|so|and|please|can you|could you|tell me|show me) )*";

const TOOL_QUERY = new RegExp(
  `^${OPENINGS}(?:(?:(?:what|which)(?: are)?|list|show|describe|discover|available) ${QUALIFIERS}${TOOLS}|what (?:else )?can (?:you|u) (?:do|help(?: me)? with)|help$)${TAILS}$`,
);

/** Whether a message asks which tools there are, and for nothing else. */
export function isToolQuery(message: string): boolean {
  const words = message.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.length <= 20 && TOOL_QUERY.test(words.join(" "));
}

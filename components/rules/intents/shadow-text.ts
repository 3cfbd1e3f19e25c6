import type { Shadow } from "./editing/shadowing.ts";

export const SHADOW_LABELS: Record<Shadow["on"], string> = {
  never: "Never wins",
  keywords: "Loses on its keywords",
  messages: "Loses on its messages",
};

const LIST = new Intl.ListFormat("en");

/** A few names in a sentence. */
export function listed(names: readonly string[]): string {
  const shown = names.slice(0, 3).map((name) => `'${name}'`);
  return LIST.format(names.length > shown.length ? [...shown, `${names.length - shown.length} more`] : shown);
}

export function explainShadow({ on, by }: Shadow): string {
  if (by.length === 0) return "It has no examples, keywords or patterns, so no message matches it.";
  return {
    never: `Every message that it matches is taken first by ${listed(by)}.`,
    keywords: `Each of its keywords, as a message alone, goes to ${listed(by)}. It may still win on other messages.`,
    messages: `Each of its saved messages goes to ${listed(by)}. It may still win on others.`,
  }[on];
}

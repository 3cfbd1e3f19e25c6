import type { CaseOutcome } from "./outcomes.ts";

export const OUTCOME_WORDS: Record<CaseOutcome, { label: string; meaning: string }> = {
  right: { label: "Right", meaning: "Suggests a right tool first" },
  misleading: { label: "Misleading", meaning: "Suggests a wrong tool first" },
  missed: { label: "Missed", meaning: "Silent, though a tool fits" },
  silent: { label: "Rightly silent", meaning: "Silent, and no tool fits" },
};

export function percent(share: number): string {
  const isAlmost = (share > 0 && share < 0.01) || (share > 0.99 && share < 1);
  return `${(100 * share).toFixed(isAlmost ? 1 : 0)}%`;
}

import { OUTCOME_WORDS } from "@/lib/tuning/lab/labels.ts";
import type { CaseOutcome } from "@/lib/tuning/lab/outcomes.ts";

export { percent } from "@/lib/tuning/lab/labels.ts";

export const OUTCOME_LOOKS: Record<CaseOutcome, { label: string; meaning: string; colour: string }> = {
  right: { ...OUTCOME_WORDS.right, colour: "var(--color-plot-right)" },
  misleading: { ...OUTCOME_WORDS.misleading, colour: "var(--color-plot-misleading)" },
  missed: { ...OUTCOME_WORDS.missed, colour: "var(--color-plot-missed)" },
  silent: { ...OUTCOME_WORDS.silent, colour: "var(--color-plot-silent)" },
};

/** A position from 0 to 1 as a CSS percentage. */
export function offset(share: number): string {
  return `${100 * share}%`;
}

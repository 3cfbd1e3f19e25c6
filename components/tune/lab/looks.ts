import { OUTCOME_LABELS } from "@/lib/tuning/lab/labels.ts";
import type { CaseOutcome } from "@/lib/tuning/lab/outcomes.ts";

export { percent } from "@/lib/base/text.ts";

export const OUTCOME_LOOKS: Record<CaseOutcome, { label: string; colour: string }> = {
  right: { label: OUTCOME_LABELS.right, colour: "var(--color-plot-right)" },
  misleading: { label: OUTCOME_LABELS.misleading, colour: "var(--color-plot-misleading)" },
  missed: { label: OUTCOME_LABELS.missed, colour: "var(--color-plot-missed)" },
  silent: { label: OUTCOME_LABELS.silent, colour: "var(--color-plot-silent)" },
};

/** A position from 0 to 1 as a CSS percentage. */
export function offset(share: number): string {
  return `${100 * share}%`;
}

import type { CaseOutcome } from "@/lib/tuning/lab/outcomes.ts";

export { percent } from "@/lib/base/text.ts";

export const OUTCOME_COLOURS: Record<CaseOutcome, string> = {
  right: "var(--color-plot-right)",
  misleading: "var(--color-plot-misleading)",
  missed: "var(--color-plot-missed)",
  silent: "var(--color-plot-silent)",
};

/** A position from 0 to 1 as a CSS percentage. */
export function offset(share: number): string {
  return `${100 * share}%`;
}

import type { Outcome } from "@/lib/tuning/lab/outcomes.ts";

export const OUTCOME_LOOKS: Record<Outcome, { label: string; meaning: string; colour: string }> = {
  right: {
    label: "Right",
    meaning: "Suggests a right tool first",
    colour: "var(--color-plot-right)",
  },
  misleading: {
    label: "Misleading",
    meaning: "Suggests a wrong tool first",
    colour: "var(--color-plot-misleading)",
  },
  missed: {
    label: "Missed",
    meaning: "Silent, though a tool fits",
    colour: "var(--color-plot-missed)",
  },
  silent: {
    label: "Rightly silent",
    meaning: "Silent, and no tool fits",
    colour: "var(--color-plot-silent)",
  },
};

export function percent(share: number): string {
  const isAlmost = (share > 0 && share < 0.01) || (share > 0.99 && share < 1);
  return `${(100 * share).toFixed(isAlmost ? 1 : 0)}%`;
}

/** A share of a chart's side, for CSS. */
export function offset(share: number): string {
  return `${100 * share}%`;
}

import type { Outcome } from "@/lib/tuning/lab/outcomes.ts";

export const OUTCOME_LOOKS: Record<Outcome, { label: string; meaning: string; colour: string }> = {
  right: {
    label: "Right",
    meaning: "The first suggestion is an acceptable tool",
    colour: "var(--color-plot-right)",
  },
  misleading: {
    label: "Misleading",
    meaning: "The first suggestion is the wrong tool",
    colour: "var(--color-plot-misleading)",
  },
  missed: {
    label: "Missed",
    meaning: "No suggestion, though a tool does the job",
    colour: "var(--color-plot-missed)",
  },
  silent: {
    label: "Rightly silent",
    meaning: "No suggestion, and no tool does the job",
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

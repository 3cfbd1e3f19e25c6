import { useSearchParams } from "next/navigation";
import { type CaseOutcome, OUTCOMES } from "@/lib/tuning/lab/outcomes.ts";
import { binOf, NO_KIND, STEPS_PER_BIN } from "@/lib/tuning/lab/summary.ts";
import { thresholdAt } from "@/lib/tuning/lab/sweep.ts";
import type { ResolvedPolicy } from "@/lib/validator/policy.ts";
import { numberIn } from "./draft.ts";
import { OUTCOME_LOOKS } from "./looks.ts";
import type { ScoredLab } from "./use-lab.ts";

/** The cases behind a clicked part of a chart, such as `{ outcome: "missed", bin: 3 }`. `{}` matches all. */
export type CaseFilter = { outcome?: CaseOutcome; bin?: number; kind?: string };

/** A chart's props. A point that stands for other settings, such as another threshold, passes them as `settings`. */
export type ChartProps = { lab: ScoredLab; onPick(pick: CaseFilter, settings?: ResolvedPolicy): void };

export function useCaseFilter(): CaseFilter {
  const params = useSearchParams();
  return {
    outcome: OUTCOMES.find((outcome) => outcome === params.get("outcome")),
    bin: numberIn(params, "bin", 100),
    kind: params.get("kind") ?? undefined,
  };
}

/** The changes to the URL that list the matching cases. */
export function urlStateFor({ outcome, bin, kind }: CaseFilter): Record<string, string | null> {
  return {
    panel: "cases",
    case: null,
    outcome: outcome ?? null,
    bin: bin?.toString() ?? null,
    kind: kind ?? null,
  };
}

export function placesMatching(
  { outcome, bin, kind }: CaseFilter,
  { places, cases, scores, summary }: ScoredLab,
): number[] {
  return places.filter(
    (place) =>
      (outcome === undefined || summary.outcomes[place] === outcome) &&
      (kind === undefined || (cases[place]?.kind || NO_KIND) === kind) &&
      (bin === undefined || binOf(scores.top[place] ?? 0) === bin),
  );
}

export function describeBin(bin: number): string {
  return `${thresholdAt(bin * STEPS_PER_BIN).toFixed(2)} to ${thresholdAt((bin + 1) * STEPS_PER_BIN).toFixed(2)}`;
}

export function describeFilter({ outcome, bin, kind }: CaseFilter): string[] {
  const parts = [
    outcome && OUTCOME_LOOKS[outcome].label,
    kind,
    bin !== undefined && `score ${describeBin(bin)}`,
  ];
  return parts.filter((part) => typeof part === "string");
}

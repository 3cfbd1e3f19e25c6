import { useSearchParams } from "next/navigation";
import { intentGot } from "@/lib/tuning/lab/confusion.ts";
import { OUTCOME_WORDING } from "@/lib/tuning/lab/labels.ts";
import { type CaseOutcome, OUTCOMES } from "@/lib/tuning/lab/outcomes.ts";
import { BY_PATTERN } from "@/lib/tuning/lab/scoring.ts";
import { binOf, kindOf, STEPS_PER_BIN } from "@/lib/tuning/lab/summary.ts";
import { thresholdAt } from "@/lib/tuning/lab/sweep.ts";
import type { ResolvedPolicy } from "@/lib/validator/policy.ts";
import type { Subject } from "@/lib/workspace/case-subject.ts";
import type { LabelledCase } from "@/lib/workspace/cases.ts";
import { numberIn } from "./draft.ts";
import type { ScoredLab } from "./use-lab.ts";

/** The cases behind a clicked part of a chart, such as `{ outcome: "missed", bin: 3 }`. `{}` matches all. */
export type CaseFilter = {
  outcome?: CaseOutcome;
  bin?: number;
  kind?: string;
  /** The intent that a message got. Its `kind` is the one that it should get. */
  got?: string;
};

/** A chart's props. A point that stands for other settings, such as another threshold, passes them as `settings`. */
export type ChartProps = { lab: ScoredLab; onPick(pick: CaseFilter, settings?: ResolvedPolicy): void };

export function useCaseFilter(): CaseFilter {
  const params = useSearchParams();
  return {
    outcome: OUTCOMES.find((outcome) => outcome === params.get("outcome")),
    bin: params.get("bin") === "pattern" ? BY_PATTERN : numberIn(params, "bin", 100),
    kind: params.get("kind") ?? undefined,
    got: params.get("got") ?? undefined,
  };
}

/** The changes to the URL that list the matching cases. */
export function urlStateFor({ outcome, bin, kind, got }: CaseFilter): Record<string, string | null> {
  return {
    panel: "cases",
    case: null,
    outcome: outcome ?? null,
    bin: bin === BY_PATTERN ? "pattern" : (bin?.toString() ?? null),
    kind: kind ?? null,
    got: got ?? null,
  };
}

export function placesMatching(
  { outcome, bin, kind, got }: CaseFilter,
  { places, cases, scores, summary }: ScoredLab,
): number[] {
  return places.filter(
    (place) =>
      (outcome === undefined || summary.outcomes[place] === outcome) &&
      (kind === undefined || kindOf(cases[place] as LabelledCase) === kind) &&
      (got === undefined || intentGot(scores, summary.outcomes, place) === got) &&
      (bin === undefined || binOf(scores.top[place] ?? 0) === bin),
  );
}

export function describeBin(bin: number): string {
  if (bin === BY_PATTERN) return "by keyword or pattern";
  return `score ${thresholdAt(bin * STEPS_PER_BIN).toFixed(2)} to ${thresholdAt((bin + 1) * STEPS_PER_BIN).toFixed(2)}`;
}

export function describeFilter({ outcome, bin, kind, got }: CaseFilter, subject: Subject): string[] {
  const parts = [
    outcome && OUTCOME_WORDING[subject][outcome].label,
    got === undefined ? kind : `${kind} → ${got}`,
    bin !== undefined && describeBin(bin),
  ];
  return parts.filter((part) => typeof part === "string");
}

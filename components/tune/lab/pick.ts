import { useSearchParams } from "next/navigation";
import { OUTCOMES, type Outcome } from "@/lib/tuning/lab/outcomes.ts";
import { binOf, NO_KIND, STEPS_PER_BIN } from "@/lib/tuning/lab/summary.ts";
import { thresholdAt } from "@/lib/tuning/lab/sweep.ts";
import type { ResolvedPolicy } from "@/lib/validator/policy.ts";
import { numberIn } from "./draft.ts";
import { OUTCOME_LOOKS } from "./looks.ts";
import type { ScoredLab } from "./use-lab.ts";

/** The mark that was clicked, as conditions on a case. With none, every case is picked. */
export type Pick = { outcome?: Outcome; bin?: number; kind?: string };

/** A chart's props. A mark that stands for other settings passes them along with its pick. */
export type ChartProps = { lab: ScoredLab; onPick(pick: Pick, settings?: ResolvedPolicy): void };

export function usePick(): Pick {
  const params = useSearchParams();
  return {
    outcome: OUTCOMES.find((outcome) => outcome === params.get("outcome")),
    bin: numberIn(params, "bin", 100),
    kind: params.get("kind") ?? undefined,
  };
}

/** The changes to the address that show a mark's cases. */
export function showing({ outcome, bin, kind }: Pick): Record<string, string | null> {
  return {
    panel: "cases",
    case: null,
    outcome: outcome ?? null,
    bin: bin?.toString() ?? null,
    kind: kind ?? null,
  };
}

export function placesIn(
  { outcome, bin, kind }: Pick,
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

export function describePick({ outcome, bin, kind }: Pick): string[] {
  const parts = [
    outcome && OUTCOME_LOOKS[outcome].label,
    kind,
    bin !== undefined && `score ${describeBin(bin)}`,
  ];
  return parts.filter((part) => typeof part === "string");
}

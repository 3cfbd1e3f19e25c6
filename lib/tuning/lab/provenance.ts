import { formatCount } from "../../base/text.ts";
import type { ScorerName } from "../../validator/vocabulary.ts";
import type { Subject } from "../../workspace/case-subject.ts";
import type { LabelledCase } from "../../workspace/cases.ts";

export type Provenance = { own: number; synthetic: number; simulated: number; field: number };

export function provenanceOf(cases: readonly LabelledCase[], indexes: readonly number[]): Provenance {
  const counts = { own: 0, synthetic: 0, simulated: 0, field: 0 };
  for (const index of indexes) {
    const { origin, simulated } = cases[index] as LabelledCase;
    if (origin === "synthetic" || origin === "field") counts[origin]++;
    else counts[simulated ? "simulated" : "own"]++;
  }
  return counts;
}

/** Why a rate on these cases is not the one to expect in production. Nothing when all are the user's own. */
export function caveatFor(
  { own, synthetic, simulated, field }: Provenance,
  scorer: ScorerName,
  subject?: Subject,
) {
  if (subject === "intents" && synthetic > 0) {
    const which = own > 0 ? `${formatCount(synthetic)} of these` : "these";
    return `Not the rates on real messages: ${which} are the rules' own examples, each judged with it left out.`;
  }
  const parts = [
    synthetic > 0 && `${formatCount(synthetic)} synthetic`,
    simulated > 0 && `${formatCount(simulated)} simulated`,
    field > 0 &&
      `${formatCount(field)} from field reports${scorer === "layered" ? " (in-sample: layered was developed on them)" : ""}`,
  ].filter(Boolean);
  if (parts.length === 0) return undefined;
  return `Not your model's rates: ${parts.join(", ")}, ${own > 0 ? formatCount(own) : "none"} of your own.`;
}

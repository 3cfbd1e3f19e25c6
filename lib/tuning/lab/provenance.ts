import { formatCount } from "../../base/text.ts";
import type { ScorerName } from "../../validator/vocabulary.ts";
import type { Subject } from "../../workspace/case-subject.ts";
import type { LabelledCase } from "../../workspace/cases.ts";

export type Provenance = { own: number; synthetic: number; simulated: number; field: number };

function sourceOf({ origin, simulated }: LabelledCase): keyof Provenance {
  if (origin === "synthetic" || origin === "field") return origin;
  return simulated ? "simulated" : "own";
}

export function provenanceOf(cases: readonly LabelledCase[], indexes: readonly number[]): Provenance {
  const counts = { own: 0, synthetic: 0, simulated: 0, field: 0 };
  for (const index of indexes) counts[sourceOf(cases[index] as LabelledCase)]++;
  return counts;
}

/** Whether a case is the user's own, and no simulated model's. */
export function isOwn(item: LabelledCase | undefined): boolean {
  return item !== undefined && sourceOf(item) === "own";
}

/** The cases that are not the user's own, in words. It is empty when there are none. */
export function othersIn({ synthetic, simulated, field }: Provenance, scorer: ScorerName, subject?: Subject) {
  const generated =
    subject === "intents" ? "of the rules' own examples, each judged with it left out" : "synthetic";
  const inSample = scorer === "layered" ? " (in-sample: layered was developed on them)" : "";
  return [
    synthetic > 0 && `${formatCount(synthetic)} ${generated}`,
    simulated > 0 && `${formatCount(simulated)} simulated`,
    field > 0 && `${formatCount(field)} from field reports${inSample}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** Why a rate on these cases is not the one to expect in production. Nothing when all are the user's own. */
export function caveatFor(provenance: Provenance, scorer: ScorerName, subject?: Subject) {
  const others = othersIn(provenance, scorer, subject);
  if (!others) return undefined;
  const lead = subject === "intents" ? "Not the rates on real messages" : "Not your model's rates";
  return `${lead}: ${others}, ${provenance.own > 0 ? formatCount(provenance.own) : "none"} of your own.`;
}

import type { Regression } from "../../formats/cases/regression-file.ts";
import { isUsable } from "../../tuning/cases/flags.ts";
import {
  type CaseOutcome,
  countListed,
  cutoffFor,
  outcomesOf,
  tally,
  tallyBy,
} from "../../tuning/lab/outcomes.ts";
import { provenanceOf } from "../../tuning/lab/provenance.ts";
import { type Catalogs, scoreCases } from "../../tuning/lab/scoring.ts";
import { NO_KIND } from "../../tuning/lab/summary.ts";
import { resolvePolicy } from "../../validator/policy.ts";
import type { Policy } from "../../validator/schema.ts";
import type { Case, LabelledCase } from "../../workspace/cases.ts";

/** What cases are scored under. */
type Setup = Catalogs & { policy: Policy | undefined };

export type Evaluation = ReturnType<typeof evaluateCases>;

/** A case regresses when this number goes up. A wrong suggestion is worse than none. */
const HARM: Record<CaseOutcome, number> = { right: 0, silent: 0, missed: 1, misleading: 2 };

export function setupOf({ tools, intents = [], catalogs, policy }: Regression): Setup {
  return { tools, intents, others: catalogs, policy };
}

/** The cases that Tune would score. One from another project needs only a label and that project's catalog. */
function usableCases(cases: readonly Case[], { tools, others }: Setup): LabelledCase[] {
  const names = new Set(tools.map(({ name }) => name));
  return cases
    .map((item, index) => ({ ...item, id: String(index) }))
    .filter((item): item is LabelledCase =>
      item.catalog === undefined
        ? isUsable(item, names)
        : item.expected !== null && Object.hasOwn(others, item.catalog),
    );
}

/** The cases that `baseline` could score, and whose acceptable tools have all been renamed or removed since. */
function lostCases(all: readonly Case[], setup: Setup, baseline: Setup) {
  const names = new Set(setup.tools.map(({ name }) => name));
  const isGone = (name: string): boolean => !names.has(name);
  return usableCases(all, baseline)
    .filter(
      ({ catalog, called, expected }) =>
        !catalog && expected.length > 0 && [called, ...expected].every(isGone),
    )
    .map(({ called, expected }) => ({ called, expected }));
}

/** Tune's figures for the usable cases, and how each case differs from its outcome under `baseline`. */
export function evaluateCases(all: readonly Case[], setup: Setup, baseline: Setup | undefined) {
  const cases = usableCases(all, setup);
  const lost = baseline ? lostCases(all, setup, baseline) : [];
  const { policy, scores, outcomes } = scoreUnder(cases, setup);
  const before = baseline && scoreUnder(cases, baseline).outcomes;
  const indexes = cases.map((_, index) => index);
  const results = cases.map((item, index) => {
    const outcome = outcomes[index] as CaseOutcome;
    const score = scores.top[index] as number;
    const was = before?.[index];
    return {
      called: item.called,
      expected: item.expected,
      kind: item.kind,
      intent: item.intent,
      catalog: item.catalog,
      outcome,
      suggestion: score > cutoffFor(policy, item) ? (scores.best[index] as string) : null,
      score,
      was,
      regressed: was && HARM[outcome] > HARM[was],
    };
  });
  return {
    scorer: policy.scorer,
    threshold: policy.threshold,
    cases: cases.length,
    outcomes: tally(outcomes, indexes),
    answerable: cases.filter(({ expected }) => expected.length > 0).length,
    listed: countListed(cases, scores, policy, indexes),
    byKind: Object.fromEntries(tallyBy(outcomes, indexes, (index) => cases[index]?.kind || NO_KIND)),
    provenance: provenanceOf(cases, indexes),
    baseline: before && {
      outcomes: tally(before, indexes),
      regressions: results.filter(({ regressed }) => regressed).length + lost.length,
      lost,
    },
    results,
  };
}

function scoreUnder(cases: readonly LabelledCase[], setup: Setup) {
  const policy = resolvePolicy(setup.policy);
  const scores = scoreCases(cases, setup, policy);
  return { policy, scores, outcomes: outcomesOf(cases, scores, policy) };
}

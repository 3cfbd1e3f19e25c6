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
import { TRAITS } from "../../tuning/lab/subjects.ts";
import { NO_KIND } from "../../tuning/lab/summary.ts";
import { resolvePolicy } from "../../validator/policy.ts";
import type { Policy } from "../../validator/schema.ts";
import { SUBJECTS, type Subject, subjectOf } from "../../workspace/case-subject.ts";
import type { Case, LabelledCase } from "../../workspace/cases.ts";

/** What cases are scored under. */
type Setup = Catalogs & { policy: Policy | undefined };

export type Evaluation = ReturnType<typeof evaluateCases>;
export type Figures = NonNullable<Evaluation["subjects"][Subject]>;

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
      ({ catalog, reference, called, expected }) =>
        !catalog && !reference && expected.length > 0 && [called, ...expected].every(isGone),
    )
    .map(({ called, expected }) => ({ called, expected }));
}

/** Tune's figures for the usable cases, in all and by subject, and how each case differs from its outcome under `baseline`. */
export function evaluateCases(all: readonly Case[], setup: Setup, baseline: Setup | undefined) {
  const cases = usableCases(all, setup);
  const lost = baseline ? lostCases(all, setup, baseline) : [];
  const { policy, scores, outcomes } = scoreUnder(cases, setup);
  const before = baseline && scoreUnder(cases, baseline).outcomes;
  const results = cases.map((item, index) => {
    const outcome = outcomes[index] as CaseOutcome;
    const score = scores.top[index] as number;
    const was = before?.[index];
    return {
      subject: subjectOf(item),
      called: item.called,
      tool: item.reference?.tool,
      parameter: item.reference?.parameter,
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

  function figuresFor(subject?: Subject) {
    const indexes = results.flatMap((each, index) =>
      each.subject === (subject ?? each.subject) ? index : [],
    );
    const gone = subject === "values" ? [] : lost;
    return {
      threshold: TRAITS[subject ?? "names"].thresholdIn(policy, undefined),
      cases: indexes.length,
      outcomes: tally(outcomes, indexes),
      answerable: indexes.filter((index) => cases[index]?.expected.length).length,
      listed: countListed(cases, scores, policy, indexes),
      byKind: Object.fromEntries(tallyBy(outcomes, indexes, (index) => cases[index]?.kind || NO_KIND)),
      provenance: provenanceOf(cases, indexes),
      baseline: before && {
        outcomes: tally(before, indexes),
        regressions: indexes.filter((index) => results[index]?.regressed).length + gone.length,
        lost: gone,
      },
    };
  }

  const subjects: Partial<Record<Subject, ReturnType<typeof figuresFor>>> = {};
  for (const subject of SUBJECTS) {
    if (results.some((each) => each.subject === subject)) subjects[subject] = figuresFor(subject);
  }
  return { scorer: policy.scorer, ...figuresFor(), subjects, results };
}

function scoreUnder(cases: readonly LabelledCase[], setup: Setup) {
  const policy = resolvePolicy(setup.policy);
  const scores = scoreCases(cases, setup, policy);
  return { policy, scores, outcomes: outcomesOf(cases, scores, policy) };
}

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
import { thresholdOf } from "../../tuning/lab/subjects.ts";
import { kindOf } from "../../tuning/lab/summary.ts";
import { resolvePolicy } from "../../validator/policy.ts";
import type { Policy } from "../../validator/schema.ts";
import { SUBJECTS, type Subject, subjectOf } from "../../workspace/case-subject.ts";
import type { Case, LabelledCase } from "../../workspace/cases.ts";
import { createSeenTest } from "../../workspace/message-scores.ts";

/** What cases are scored under. */
export type ScoringSetup = Catalogs & { policy: Policy | undefined };

export type Evaluation = ReturnType<typeof evaluateCases>;
export type SubjectFigures = NonNullable<Evaluation["subjects"][Subject]>;

/** A case regresses when this number goes up. A wrong suggestion is worse than none. */
const HARM: Record<CaseOutcome, number> = { right: 0, silent: 0, missed: 1, misleading: 2 };

export function scoringSetupOf({ tools, intents = [], catalogs, policy }: Regression): ScoringSetup {
  return { tools, intents, others: catalogs, policy };
}

/** The cases that Tune would score. One from another project needs only a label and that project's catalog. */
function usableCases(cases: readonly Case[], setup: ScoringSetup): LabelledCase[] {
  const namesFor = answerNames(setup);
  const isSeen = createSeenTest(setup.intents);
  return cases
    .map((item, index) => ({ ...item, id: String(index) }))
    .filter((item): item is LabelledCase =>
      item.catalog === undefined
        ? isUsable(item, namesFor(item)) && !isSeen(item)
        : item.expected !== null && Object.hasOwn(setup.others, item.catalog),
    );
}

/** A message is labelled with a rule, and a wrong name with tools. */
function answerNames({ tools, intents }: ScoringSetup): (item: Case) => ReadonlySet<string> {
  const toolNames = new Set(tools.map(({ name }) => name));
  const ruleNames = new Set(intents.map(({ name }) => name));
  return ({ isMessage }) => (isMessage ? ruleNames : toolNames);
}

/** The cases that `baseline` could score, and whose acceptable tools or rule have been renamed or removed since. */
function lostCases(all: readonly Case[], setup: ScoringSetup, baseline: ScoringSetup) {
  const namesFor = answerNames(setup);
  return usableCases(all, baseline)
    .filter((item) => {
      const { called, expected, catalog, reference, isMessage } = item;
      const names = isMessage ? expected : [called, ...expected];
      return !catalog && !reference && expected.length > 0 && !names.some((name) => namesFor(item).has(name));
    })
    .map((item) => ({ subject: subjectOf(item), called: item.called, expected: item.expected }));
}

/** Tune's figures for the usable cases, in all and by subject, and how each case differs from its outcome under `baseline`. */
export function evaluateCases(all: readonly Case[], setup: ScoringSetup, baseline: ScoringSetup | undefined) {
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
    const gone = lost.filter((each) => each.subject === (subject ?? each.subject));
    return {
      threshold: thresholdOf(subject ?? "names", policy),
      cases: indexes.length,
      outcomes: tally(outcomes, indexes),
      answerable: indexes.filter((index) => cases[index]?.expected.length).length,
      listed: countListed(cases, scores, policy, indexes),
      byKind: Object.fromEntries(tallyBy(outcomes, indexes, (index) => kindOf(cases[index] as LabelledCase))),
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
  return { scorer: policy.scorer, intentMatcher: policy.intentMatcher, ...figuresFor(), subjects, results };
}

function scoreUnder(cases: readonly LabelledCase[], setup: ScoringSetup) {
  const policy = resolvePolicy(setup.policy);
  const scores = scoreCases(cases, setup, policy);
  return { policy, scores, outcomes: outcomesOf(cases, scores, policy) };
}

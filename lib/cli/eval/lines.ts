import { capitalize, clip, formatCount, percent, plural } from "../../base/text.ts";
import { goodOutcomes, NO_OUT_OF_SCOPE, OUTCOME_WORDING } from "../../tuning/lab/labels.ts";
import { isGood, OUTCOMES } from "../../tuning/lab/outcomes.ts";
import { caveatFor } from "../../tuning/lab/provenance.ts";
import { BY_PATTERN } from "../../tuning/lab/scoring.ts";
import { TRAITS } from "../../tuning/lab/subjects.ts";
import { SUBJECTS, type Subject } from "../../workspace/case-subject.ts";
import { type Line, styled, table } from "../terminal.ts";
import type { Limit } from "./limits.ts";
import type { Evaluation, SubjectFigures } from "./score.ts";

/** The cases that went wrong come first, so that the figures are what a terminal or a log ends on. */
export function evaluationLines(evaluation: Evaluation, limits: readonly Limit[], ok: boolean): Line[] {
  return [
    ...wrongCases(evaluation),
    ...lostCases(evaluation),
    ...SUBJECTS.flatMap((subject) => subjectLines(evaluation, subject)),
    ...table(limits.map((limit) => limitRow(limit, evaluation))),
    conclusion(evaluation, limits, ok),
  ];
}

function subjectLines({ scorer, intentMatcher, subjects }: Evaluation, subject: Subject): Line[] {
  const figures = subjects[subject];
  if (!figures) return [];
  const { threshold, cases, outcomes, answerable, listed, provenance } = figures;
  const { label, item, answer } = TRAITS[subject];
  const isIntents = subject === "intents";
  const caveat = isIntents ? answerable === cases && NO_OUT_OF_SCOPE : caveatFor(provenance, scorer);
  const scoredBy = { names: `scorer ${scorer}, `, values: "", intents: `matcher ${intentMatcher}, ` }[
    subject
  ];
  const among = `An acceptable ${answer} is among the suggestions in ${formatCount(listed)} of the ${formatCount(answerable)} that have one.`;
  return [
    [styled("bold", `${label}: ${scoredBy}threshold ${threshold}`)],
    ...counts(figures, subject),
    [],
    [
      styled("bold", percent((outcomes.right + outcomes.silent) / cases)),
      ` of ${plural(cases, item)} are ${goodOutcomes(subject)}.`,
    ],
    ...(answerable > 0 && !isIntents ? [[among]] : []),
    ...(caveat ? [[styled("yellow", caveat)]] : []),
    [],
  ];
}

function wrongCases({ results }: Evaluation): Line[] {
  const rows = results
    .filter(({ outcome }) => !isGood(outcome))
    .sort(
      (one, other) =>
        Number(other.regressed ?? 0) - Number(one.regressed ?? 0) || one.outcome.localeCompare(other.outcome),
    )
    .map(
      ({ subject, outcome, called, suggestion, score, expected, was, regressed }): Line => [
        styled(outcome === "misleading" ? "red" : "yellow", OUTCOME_WORDING[subject][outcome].label),
        clip(called, 40),
        suggestion ?? styled("dim", "none"),
        score === BY_PATTERN ? "pattern" : score.toFixed(2),
        expected.length > 0 ? clip(expected.join(", "), 40) : styled("dim", "none"),
        was && regressed ? styled("red", `was ${OUTCOME_WORDING[subject][was].label.toLowerCase()}`) : "",
      ],
    );
  const header = ["Outcome", "Case", "Got", "Score", "Expected"].map((text) => styled("dim", text));
  return rows.length > 0 ? [...table([header, ...rows], [3]), []] : [];
}

function lostCases({ baseline }: Evaluation): Line[] {
  const rows = (baseline?.lost ?? []).map(
    ({ subject, called, expected }): Line => [
      styled("red", `${capitalize(TRAITS[subject].answer)} gone`),
      clip(called, 40),
      clip(expected.join(", "), 40),
    ],
  );
  const advice = "These count as regressions. If the change is meant, export the regression file again.";
  return rows.length > 0 ? [...table(rows), [advice], []] : [];
}

function counts({ outcomes, cases, baseline }: SubjectFigures, subject: Subject): Line[] {
  const rows = OUTCOMES.map((outcome): Line => {
    const change = outcomes[outcome] - (baseline ?? { outcomes }).outcomes[outcome];
    const signed = `${change > 0 ? "+" : "-"}${formatCount(Math.abs(change))}`;
    return [
      OUTCOME_WORDING[subject][outcome].label,
      formatCount(outcomes[outcome]),
      percent(outcomes[outcome] / cases),
      change === 0 ? "" : styled(change > 0 === isGood(outcome) ? "green" : "red", signed),
      styled("dim", OUTCOME_WORDING[subject][outcome].meaning),
    ];
  });
  return table(rows, [1, 2, 3]);
}

function limitRow({ name, amount, unit, subject, cases, ok }: Limit, evaluation: Evaluation): Line {
  const { cases: size } = (subject && evaluation.subjects[subject]) ?? evaluation;
  // Finer than elsewhere, so that 89.6% is not seen to fail a limit of 90% as "90%".
  const share = `${Number(((100 * cases) / size).toFixed(2))}%`;
  return [
    ok ? styled("green", "met") : styled("red", "not met"),
    `--${name} ${amount}${unit === "percent" ? "%" : ""}`,
    `${plural(cases, "case")}, ${share}${subject ? ` of the ${subject}` : ""}`,
  ];
}

function conclusion(
  { outcomes: { misleading, missed } }: Evaluation,
  limits: readonly Limit[],
  ok: boolean,
): Line {
  if (ok) return [styled("green", "Passed.")];
  const advice = ` With no limit, every case must pass. To hold these figures, add --max-misleading ${misleading} --max-missed ${missed}`;
  return [styled("red", "Failed."), limits.length > 0 ? "" : advice];
}

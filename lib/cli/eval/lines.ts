import { clip, formatCount, plural } from "../../base/text.ts";
import { OUTCOME_WORDS, percent } from "../../tuning/lab/labels.ts";
import { isGood, OUTCOMES } from "../../tuning/lab/outcomes.ts";
import { caveatFor } from "../../tuning/lab/provenance.ts";
import { type Line, styled, table } from "../terminal.ts";
import type { Limit } from "./limits.ts";
import type { Evaluation } from "./score.ts";

/** The cases that went wrong come first, so that the figures are what a terminal or a log ends on. */
export function evaluationLines(evaluation: Evaluation, limits: readonly Limit[], ok: boolean): Line[] {
  const { scorer, threshold, cases, outcomes, answerable, listed, provenance } = evaluation;
  const caveat = caveatFor(provenance, scorer);
  const among = `An acceptable tool is among the suggestions in ${formatCount(listed)} of the ${formatCount(answerable)} that have one.`;
  return [
    ...wrongCases(evaluation),
    ...lostCases(evaluation),
    [styled("bold", `Scorer ${scorer}, threshold ${threshold}`)],
    ...counts(evaluation),
    [],
    [
      styled("bold", percent((outcomes.right + outcomes.silent) / cases)),
      ` of ${plural(cases, "case")} are right or rightly silent.`,
    ],
    ...(answerable > 0 ? [[among]] : []),
    ...(caveat ? [[styled("yellow", caveat)]] : []),
    [],
    ...table(limits.map((limit) => limitRow(limit, cases))),
    conclusion(evaluation, limits, ok),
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
      ({ outcome, called, suggestion, score, expected, was, regressed }): Line => [
        styled(outcome === "misleading" ? "red" : "yellow", OUTCOME_WORDS[outcome].label),
        clip(called, 40),
        suggestion ?? styled("dim", "none"),
        score.toFixed(2),
        expected.length > 0 ? clip(expected.join(", "), 40) : styled("dim", "none"),
        was && regressed ? styled("red", `was ${OUTCOME_WORDS[was].label.toLowerCase()}`) : "",
      ],
    );
  const header = ["Outcome", "Called", "Suggested", "Score", "Expected"].map((text) => styled("dim", text));
  return rows.length > 0 ? [...table([header, ...rows], [3]), []] : [];
}

function lostCases({ baseline }: Evaluation): Line[] {
  const rows = (baseline?.lost ?? []).map(
    ({ called, expected }): Line => [
      styled("red", "Tool gone"),
      clip(called, 40),
      clip(expected.join(", "), 40),
    ],
  );
  const advice = "These count as regressions. If the change is meant, export the regression file again.";
  return rows.length > 0 ? [...table(rows), [advice], []] : [];
}

function counts({ outcomes, cases, baseline }: Evaluation): Line[] {
  const rows = OUTCOMES.map((outcome): Line => {
    const { label, meaning } = OUTCOME_WORDS[outcome];
    const change = outcomes[outcome] - (baseline ?? { outcomes }).outcomes[outcome];
    const signed = `${change > 0 ? "+" : "-"}${formatCount(Math.abs(change))}`;
    return [
      label,
      formatCount(outcomes[outcome]),
      percent(outcomes[outcome] / cases),
      change === 0 ? "" : styled(change > 0 === isGood(outcome) ? "green" : "red", signed),
      styled("dim", meaning),
    ];
  });
  return table(rows, [1, 2, 3]);
}

function limitRow({ name, amount, unit, cases, ok }: Limit, size: number): Line {
  // Finer than elsewhere, so that 89.6% is not seen to fail a limit of 90% as "90%".
  const share = `${Number(((100 * cases) / size).toFixed(2))}%`;
  return [
    ok ? styled("green", "met") : styled("red", "not met"),
    `--${name} ${amount}${unit === "percent" ? "%" : ""}`,
    `${plural(cases, "case")}, ${share}`,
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

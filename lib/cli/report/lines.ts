import { capitalize, clip, formatCount, plural, splitAtCode } from "../../base/text.ts";
import {
  describeAftermath,
  describeSuspect,
  describeTotals,
  describeTrial,
  describeVerdicts,
  FACETS,
  findingsOf,
  kindOfProblem,
  NO_PROPOSALS,
  placeOfProblem,
  rateOf,
  rowsOf,
} from "../../insights/findings.ts";
import type { Insights, Problem, Proposal } from "../../insights/schema.ts";
import { type Line, styled, table } from "../terminal.ts";
import type { Outputs } from "./outputs.ts";

/** The JSON and the HTML report have more of each. */
const SHOWN = 5;
const QUOTED_LENGTH = 110;
const INDENT = "     ";

export function linesOf(insights: Insights, proposals: Proposal[] | undefined, outputs: Outputs): Line[] {
  const { calls, problems } = insights;
  const findings = findingsOf(insights).map(({ sentence }) => ["  ", ...withCode(sentence)]);
  const parts: Line[][] = [
    [[styled("bold", describeTotals(insights))], ...(calls > 0 ? [[describeVerdicts(insights)]] : [])],
    findings,
    problems.length > 0
      ? [[styled("bold", "Top problems")], ...problems.slice(0, SHOWN).flatMap(problemLines)]
      : [],
    ...FACETS.map((facet) => tableOf(insights, facet)),
    proposals ? proposalLines(proposals) : [],
    [outputs.propose, outputs.html].flatMap((path) => (path === undefined ? [] : [[`Wrote ${path}.`]])),
  ];
  return parts.filter((part) => part.length > 0).flatMap((part, place) => (place > 0 ? [[], ...part] : part));
}

function withCode(text: string): Line {
  return splitAtCode(text).map((part, place) => (place % 2 ? styled("bold", part) : part));
}

function problemLines(problem: Problem, place: number): Line[] {
  const { calls, example } = problem;
  const suspect = describeSuspect(problem);
  const quoted = (text: string) => clip(text.replace(/\s+/g, " "), QUOTED_LENGTH);
  return [
    [
      `  ${place + 1}. `,
      styled("red", plural(calls, "call")),
      " of ",
      ...withCode(placeOfProblem(problem)),
      `: ${kindOfProblem(problem)}`,
    ],
    ...(example ? [[INDENT, styled("dim", `${example.model} sent ${quoted(example.arguments)}`)]] : []),
    ...(example?.rejection ? [[INDENT, styled("dim", `│ ${quoted(example.rejection.feedback)}`)]] : []),
    ...(suspect ? [[INDENT, ...withCode(suspect)]] : []),
    [INDENT, describeAftermath(problem)],
  ];
}

function tableOf(insights: Insights, facet: (typeof FACETS)[number]): Line[] {
  const rows = rowsOf(insights, facet);
  if (rows.length === 0) return [];
  const heading = [capitalize(facet), "Calls", "Failed", "", "Rejected", ""].map((text) =>
    styled("bold", text),
  );
  const cells = rows
    .slice(0, SHOWN)
    .map((row) => [
      row.name,
      formatCount(row.calls),
      ...(["failed", "rejected"] as const).flatMap((outcome) => [
        formatCount(row[outcome]),
        styled("dim", rateOf(row, outcome)),
      ]),
    ]);
  return table([heading, ...cells], [1, 2, 3, 4, 5]);
}

function proposalLines(proposals: readonly Proposal[]): Line[] {
  if (proposals.length === 0) return [[NO_PROPOSALS]];
  const lines = proposals.flatMap((proposal, place): Line[] => [
    [`${String(place + 1).padStart(3)}. `, ...withCode(proposal.title)],
    [INDENT, styled("dim", describeTrial(proposal))],
  ]);
  return [[styled("bold", "Proposals")], ...lines];
}

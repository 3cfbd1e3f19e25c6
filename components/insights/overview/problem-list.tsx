import { Lightbulb } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, percent, plural } from "@/lib/base/text.ts";
import { describeSuspect, kindOfProblem } from "@/lib/insights/findings.ts";
import type { Problem } from "@/lib/insights/schema.ts";
import { Badge } from "../../ui/badge.tsx";
import { InlineCode } from "../../ui/inline-code.tsx";
import { CallText } from "../calls/call-text.tsx";
import { Figure } from "../figure.tsx";
import { nameOrNone } from "../labels.ts";
import { type ListOutcome, openList } from "../place.ts";
import type { ProposalsQuery } from "../queries.ts";
import { useFirstFew } from "../use-first-few.tsx";
import { ProposalCard, ProposalsStatus } from "../what-if/proposal-card.tsx";
import type { WhatIf } from "../what-if/use-what-if.ts";

const FIRST_PROBLEMS = 6;

type Props = { problems: readonly Problem[]; proposals: ProposalsQuery; whatIf: WhatIf };

/** The problems, largest first, each with the changes that would have stopped it. */
export function ProblemList({ problems, proposals, whatIf }: Props) {
  const { shown, more } = useFirstFew(problems, FIRST_PROBLEMS, "problems");
  const ids = shown.map(({ id }) => id);
  // A proposal stands once, beside the problem that it helps most. The others that it helps point there.
  const placed = (proposals.data ?? []).map((proposal) => ({
    proposal,
    rank: ids.indexOf(proposal.problems.find((id) => ids.includes(id)) ?? "") + 1,
  }));

  function proposalsFor({ id }: Problem, rank: number): ReactNode {
    const helping = placed.filter(({ proposal }) => proposal.problems.includes(id));
    const elsewhere = [...new Set(helping.map((each) => each.rank))].filter((other) => other !== rank);
    return (
      <>
        {helping.map(
          (each) =>
            each.rank === rank && (
              <ProposalCard key={each.proposal.id} proposal={each.proposal} whatIf={whatIf} />
            ),
        )}
        {elsewhere.length > 0 && (
          <p className="flex items-center gap-1.5 text-xs text-accent">
            <Lightbulb aria-hidden />
            What is proposed for {elsewhere.length > 1 ? "problems" : "problem"}{" "}
            {elsewhere.sort((first, second) => first - second).join(" and ")} helps here too.
          </p>
        )}
      </>
    );
  }

  return (
    <section aria-label="Problems" className="min-w-0 rounded-xl border bg-surface">
      <div className="flex flex-wrap items-baseline justify-between gap-x-3 gap-y-1 border-b px-4 py-3">
        <h2 className="font-semibold">Problems, largest first</h2>
        {problems.length > 0 && <ProposalsStatus proposals={proposals} />}
      </div>
      {problems.length === 0 && <p className="p-4 text-muted">None of these calls failed or is rejected.</p>}
      <ol className="divide-y">
        {shown.map((problem, index) => (
          <ProblemItem key={problem.id} problem={problem} rank={index + 1}>
            {proposalsFor(problem, index + 1)}
          </ProblemItem>
        ))}
      </ol>
      {more && <div className="border-t">{more}</div>}
    </section>
  );
}

function ProblemItem({ problem, rank, children }: { problem: Problem; rank: number; children: ReactNode }) {
  const { id, tool, parameter, gate, calls, suspect, example } = problem;
  const open = (outcome: ListOutcome) => () => openList(outcome, { problem: id });
  const shareOf = (outcome: "recovered" | "repeated" | "caught" | "blocked", words: string) => (
    <span>
      <Figure count={problem[outcome]} onOpen={open(outcome)} className="font-medium text-ink">
        {formatCount(problem[outcome])} {words}
      </Figure>
      {problem[outcome] > 0 && ` (${percent(problem[outcome] / calls)})`}
    </span>
  );
  return (
    <li className="grid grid-cols-[1.25rem_minmax(0,1fr)_auto] items-baseline gap-x-2.5 gap-y-2 px-4 py-3.5">
      <span className="font-mono text-xs text-muted">{rank}</span>
      <div>
        <h3 className="flex flex-wrap items-center gap-x-2 gap-y-1 wrap-anywhere">
          <code className="text-base font-semibold">
            {nameOrNone(tool)}
            {parameter !== null && <span className="font-normal text-muted"> › {parameter}</span>}
          </code>
          <Badge tone={gate ? "accent" : "bad"}>{gate ? "Rejected" : "Tool error"}</Badge>
        </h3>
        <p className="wrap-anywhere">{kindOfProblem(problem)}</p>
      </div>
      <Figure count={calls} onOpen={open("all")} className="text-base font-semibold">
        {plural(calls, "call")}
      </Figure>
      <div className="col-span-full flex flex-col gap-2 sm:col-start-2">
        {example && <CallText call={example} isBrief />}
        <p className="flex flex-wrap gap-x-4 gap-y-1 text-xs text-muted">
          {shareOf("recovered", "recovered")}
          {shareOf("repeated", "repeated")}
          {gate && shareOf("caught", "caught")}
          {gate && shareOf("blocked", "blocked")}
          {suspect && (
            <Figure
              count={calls}
              onOpen={() => openList("all", { problem: id, parameter: suspect.parameter })}
              className="text-left"
            >
              <InlineCode text={describeSuspect(problem) ?? ""} />
            </Figure>
          )}
        </p>
        {children}
      </div>
    </li>
  );
}

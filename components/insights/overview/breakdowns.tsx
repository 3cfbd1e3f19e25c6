import clsx from "clsx";
import { useState } from "react";
import { formatCount } from "@/lib/base/text.ts";
import { FACETS, type Finding, findingsOf, rateOf, rowsOf } from "@/lib/insights/findings.ts";
import type { Counts, Insights } from "@/lib/insights/schema.ts";
import { InlineCode } from "../../ui/inline-code.tsx";
import { Figure } from "../figure.tsx";
import { nameOrNone, OUTCOME_LABELS, SERIES } from "../labels.ts";
import { type Narrowing, openList, setNarrowing } from "../place.ts";

const FIRST_ROWS = 5;
const MORE_ROWS = 50;

type Subject = Finding["about"];
type Row = Counts & { name: string; blamed?: number };

const QUESTIONS: Record<Subject, { title: string; none: string }> = {
  model: { title: "Which model", none: "No model's call failed or is rejected." },
  tool: { title: "Which tool", none: "No tool's call failed or is rejected." },
  parameter: { title: "Which parameter", none: "No parameter stands out as a cause." },
};

const barOf = (row: Row, outcome: "failed" | "rejected"): number => row[outcome] / Math.max(1, row.calls);

/** The first three questions about a log: each one's answer, over the table that it comes from. */
export function Breakdowns({ insights, narrowing }: { insights: Insights; narrowing: Narrowing }) {
  const findings = findingsOf(insights);
  return (
    <div className="grid gap-4 lg:grid-cols-3">
      {FACETS.map((subject) => (
        <Breakdown
          key={subject}
          subject={subject}
          finding={findings.find(({ about }) => about === subject)}
          rows={rowsOf(insights, subject)}
          narrowing={narrowing}
        />
      ))}
    </div>
  );
}

type Props = { subject: Subject; finding: Finding | undefined; rows: Row[]; narrowing: Narrowing };

function Breakdown({ subject, finding, rows, narrowing }: Props) {
  const [most, setMost] = useState(FIRST_ROWS);
  const { title, none } = QUESTIONS[subject];
  const leader = rows.find(({ name }) => name === finding?.subject);
  const shown = rows.slice(0, most);
  const longest = Math.max(...shown.flatMap((row) => SERIES.map(({ outcome }) => barOf(row, outcome))));
  return (
    <section
      aria-label={title}
      className="row-span-2 grid min-w-0 grid-cols-1 grid-rows-subgrid gap-0 rounded-xl border bg-surface"
    >
      <div className="flex flex-col gap-1 px-4 pt-3 pb-3">
        <h2 className="text-2xs font-semibold tracking-wider text-muted uppercase">{title}</h2>
        {finding && leader ? <Answer finding={finding} row={leader} /> : <p className="text-muted">{none}</p>}
      </div>
      <div className="flex flex-col border-t px-4 pb-2 empty:hidden">
        {rows.length > 0 && (
          <table className="w-full table-fixed text-right text-xs">
            <thead className="text-2xs text-muted">
              <tr className="h-7 *:font-normal">
                <th className="text-left capitalize">{subject}</th>
                {SERIES.map(({ outcome, colour }) => (
                  <th key={outcome} className="w-[4.75rem]">
                    <span
                      aria-hidden
                      className={clsx("mr-1 inline-block size-1.5 rounded-full align-[1px]", colour)}
                    />
                    {OUTCOME_LABELS[outcome]}
                  </th>
                ))}
                <th className="w-14">Calls</th>
              </tr>
            </thead>
            <tbody>
              {shown.map((row) => (
                <RateRow key={row.name} subject={subject} row={row} longest={longest} narrowing={narrowing} />
              ))}
            </tbody>
          </table>
        )}
        {rows.length > FIRST_ROWS && (
          <button
            type="button"
            onClick={() => setMost(rows.length > most ? most + MORE_ROWS : FIRST_ROWS)}
            className="mt-auto h-6 self-start rounded text-xs font-medium text-accent hover:underline"
          >
            {rows.length > most ? `${formatCount(rows.length - most)} more` : "Fewer"}
            <span className="sr-only"> {subject}s</span>
          </button>
        )}
      </div>
    </section>
  );
}

function Answer({ finding: { about, subject, outcome, sentence }, row }: { finding: Finding; row: Row }) {
  const count = row[outcome] ?? 0;
  // Models are ranked by their rates, and the others by their counts.
  const figure = about === "model" && outcome !== "blamed" ? rateOf(row, outcome) : formatCount(count);
  return (
    <>
      <p className="flex items-baseline justify-between gap-3">
        <code title={subject} className="truncate text-lg font-semibold tracking-tight">
          {nameOrNone(subject)}
        </code>
        <span className="shrink-0 text-xs text-muted">
          <Figure
            count={count}
            label={`${OUTCOME_LABELS[outcome]}, ${subject}`}
            onOpen={() => openList(outcome, { [about]: subject })}
            className={clsx(
              "text-2xl font-semibold tracking-tight",
              outcome === "rejected" ? "text-accent" : "text-bad",
            )}
          >
            {figure}
          </Figure>{" "}
          {outcome}
        </span>
      </p>
      <p className="text-xs leading-[1.125rem] text-muted wrap-anywhere">
        <InlineCode text={sentence} />
      </p>
    </>
  );
}

type RowProps = Pick<Props, "subject" | "narrowing"> & { row: Row; longest: number };

function RateRow({ subject, row, longest, narrowing }: RowProps) {
  const own = { [subject]: row.name };
  const name = nameOrNone(row.name);
  return (
    <tr className="h-8 align-baseline">
      <th scope="row" className="pr-1 text-left font-normal">
        <button
          type="button"
          title={`Only ${name}`}
          onClick={() => setNarrowing({ ...narrowing, ...own })}
          className="block max-w-full truncate rounded-xs font-mono hover:text-accent"
        >
          {name}
        </button>
        <span aria-hidden className="mt-0.5 flex flex-col gap-px">
          {SERIES.filter(({ outcome }) => row[outcome] > 0).map(({ outcome, colour }) => (
            <span
              key={outcome}
              style={{ width: `${(100 * barOf(row, outcome)) / longest}%` }}
              className={clsx("h-1 min-w-1 rounded-full", colour)}
            />
          ))}
        </span>
      </th>
      {SERIES.map(({ outcome }) => (
        <td key={outcome} className="whitespace-nowrap">
          {row[outcome] > 0 ? (
            <>
              <Figure count={row[outcome]} onOpen={() => openList(outcome, own)} className="text-muted" />
              <span className="inline-block w-[2.375rem] font-medium tabular-nums">
                {rateOf(row, outcome)}
              </span>
            </>
          ) : (
            <span className="text-muted">0</span>
          )}
        </td>
      ))}
      <td className="text-muted">
        <Figure count={row.calls} onOpen={() => openList("all", own)} />
      </td>
    </tr>
  );
}

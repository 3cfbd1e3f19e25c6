import { sum } from "../../lib/base/collections.ts";
import { estimate } from "../../lib/base/interval.ts";
import { signTest } from "../../lib/compare/contrast.ts";
import { CONDITIONS, MOST_STEPS } from "./conditions.ts";
import type { Judgement } from "./judge.ts";
import { TASKS, type Task } from "./tasks.ts";

/** A task, and its run under each condition. */
export type Row = { task: Task; runs: Judgement[] };

const OUTCOMES: Record<string, (run: Judgement) => boolean> = {
  "Tasks done": ({ isDone }) => isDone,
  "Tasks in which a needed customer was looked up": ({ hasLookedUp }) => hasLookedUp,
  "Tasks in which a call ran with an invented value": ({ invented }) => invented > 0,
  "Tasks with a wrong mail, voucher, refund or cancellation": ({ wrongChanges }) => wrongChanges > 0,
};

const COUNTS = {
  ran: "Calls run",
  invented: "… with an invented value",
  misplaced: "… with the request's words, such as a name, for an id or address",
  rejected: "Calls rejected",
  rejectedReal: "… although their ids and addresses were real",
  steps: "Requests to the model",
} as const;

/** Prints the figures as Markdown. */
export function printReport(rows: readonly Row[]): void {
  console.log(`\n${rows.length} of ${TASKS.length} tasks have finished.\n`);
  const each = (some: readonly Row[], figure: (runs: Judgement[]) => string | number) =>
    CONDITIONS.map((_, at) => figure(some.flatMap(({ runs }) => runs[at] ?? [])));
  const byLookups = ["no lookup", "one lookup", "two lookups"].map((needs, lookups) => [
    `Done, of the tasks that need ${needs}`,
    ...each(
      rows.filter(({ task }) => task.lookups === lookups),
      (runs) => `${runs.filter(({ isDone }) => isDone).length} of ${runs.length}`,
    ),
  ]);
  printTable([
    ["", ...CONDITIONS.map(({ label }) => label)],
    ...Object.entries(OUTCOMES).map(([label, holds]) => [
      label,
      ...each(rows, (runs) => share(runs.filter(holds).length, runs.length)),
    ]),
    ...byLookups,
    [
      `Not done in ${MOST_STEPS} steps, and ended there`,
      ...each(rows, (runs) => runs.filter(({ isDone, steps }) => !isDone && steps >= MOST_STEPS).length),
    ],
    ...Object.entries(COUNTS).map(([key, label]) => [
      label,
      ...each(rows, (runs) => sum(runs.map((run) => run[key as keyof typeof COUNTS]))),
    ]),
  ]);
  printTable([
    ["", "Against", "Only with the feedback", "Only with the other", "p (exact McNemar)"],
    ...Object.entries(OUTCOMES).flatMap(([outcome, holds]) =>
      CONDITIONS.slice(0, -1).map(({ label }, at) => {
        const pairs = rows.map(({ runs }) => [runs.map(holds).at(-1), runs.map(holds)[at]]);
        const wins = pairs.filter(([ours, other]) => ours && !other).length;
        const losses = pairs.filter(([ours, other]) => other && !ours).length;
        const p = signTest(wins, losses);
        return [outcome, label, wins, losses, p < 0.001 ? "< 0.001" : p.toFixed(3)];
      }),
    ),
  ]);
}

function share(hits: number, size: number): string {
  const { rate, low, high } = estimate(hits, size);
  const percent = (value: number) => Math.round(100 * value);
  return `${hits}: ${percent(rate)}% (${percent(low)}–${percent(high)})`;
}

function printTable([heading = [], ...rows]: (string | number)[][]): void {
  const line = (cells: unknown[]) => `| ${cells.join(" | ")} |`;
  console.log([line(heading), `|${"---|".repeat(heading.length)}`, ...rows.map(line), ""].join("\n"));
}

import { estimate } from "../../lib/base/interval.ts";
import { formatCount } from "../../lib/base/text.ts";
import { contrast } from "../../lib/compare/contrast.ts";
import { PRESETS } from "../../lib/compare/presets.ts";
import { type RunScore, scoreRun } from "../../lib/compare/score-run.ts";
import { summarize } from "../../lib/compare/summarize.ts";
import { attemptsOf, countInjections } from "../../lib/events/attempts.ts";
import type { Timeline } from "../../lib/events/timeline.ts";
import { FAULTS, type Style } from "./batch.ts";

/** With fewer, an interval is too wide to tell anything. */
const FEWEST_PROMPTS = 50;

/** A prompt's runs, one for each style. */
type Row = { expected: string[]; runs: Timeline[] };

type Cell = { run: Timeline; expected: string[]; score: RunScore };

const firstCall = ({ run }: Cell) => run.steps[0]?.attempts[0]?.proposed;
const retriedName = ({ run }: Cell) => run.steps[1]?.attempts[0]?.proposed.name;
const namesExpected = (cell: Cell) => cell.expected.includes(retriedName(cell) ?? "");

/** Every share is of all prompts, so that a reply in prose or a cut-off one counts against its style. */
const OUTCOMES: Record<string, (cell: Cell) => boolean> = {
  "Valid call to the expected tool": ({ score }) => score.reachedExpected === true,
  "Retry named the expected tool": namesExpected,
  "Wrong tool executed": ({ score }) => score.wrongTool === true,
  "Retry repeated the wrong name": (cell) =>
    Boolean(firstCall(cell)) && retriedName(cell) === firstCall(cell)?.name,
  "No call in the retry": (cell) => cell.run.steps.length > 1 && retriedName(cell) === undefined,
};

/** Prints the figures as Markdown. */
export function printReport(styles: readonly Style[], rows: readonly Row[]): void {
  if (rows.length < FEWEST_PROMPTS) {
    console.log(`Only ${rows.length} prompts have finished, and a table needs ${FEWEST_PROMPTS}.`);
    process.exitCode = 1;
    return;
  }
  const labels = styles.map((style) => PRESETS[style].label);
  const columns = styles.map((_, at) =>
    rows.flatMap(({ expected, runs }) => {
      const run = runs[at];
      return run ? { run, expected, score: scoreRun(run, expected) } : [];
    }),
  );
  const shared = columns[0] ?? [];
  const choseWell = (cell: Cell) => cell.expected.includes(firstCall(cell)?.injected?.original.name ?? "");
  console.log(
    `\n${rows.length} prompts. First replies with a call: ${count(shared, ({ run }) => attemptsOf(run).length)};`,
    `damaged: ${count(shared, ({ run }) => countInjections(run))};`,
    `naming the expected tool before the damage: ${count(shared, choseWell)}.\n`,
  );

  printTable(
    ["", ...labels],
    [
      ...Object.entries(OUTCOMES).map(([label, holds]) => [
        label,
        ...columns.map((cells) => share(count(cells, holds), cells.length)),
      ]),
      ["Tokens per run", ...columns.map(meanTokens)],
    ],
  );
  printTable(["First", "Second", "Only the first", "Only the second", "p"], pairs(labels, columns));
  printTable(
    ["Fault", "Prompts", ...labels],
    FAULTS.map(({ kind }) => {
      const hasFault = ({ run }: Cell) => run.start?.fault?.kind === kind;
      const reached = (cell: Cell) => hasFault(cell) && cell.score.reachedExpected;
      return [kind, count(shared, hasFault), ...columns.map((cells) => count(cells, reached))];
    }),
  );
}

/** Each style against each earlier one, on valid calls to the expected tool. */
function pairs(labels: string[], columns: Cell[][]): (string | number | undefined)[][] {
  // The only runs set apart here met the output limit, which is a failure like any other.
  const scores = columns.map((cells) => cells.map(({ score }) => ({ ...score, apart: null })));
  return scores.flatMap((first, at) =>
    scores.slice(0, at).map((second, earlier) => {
      const { onlyFirst, onlySecond, p } = contrast(first, second);
      return [labels[at], labels[earlier], onlyFirst, onlySecond, p < 0.001 ? "< 0.001" : p.toFixed(3)];
    }),
  );
}

function count(cells: Cell[], holds: (cell: Cell) => unknown): number {
  return cells.filter(holds).length;
}

function share(hits: number, size: number): string {
  const { rate, low, high } = estimate(hits, size);
  const percent = (value: number) => Math.round(100 * value);
  return `${hits}: ${percent(rate)}% (${percent(low)}–${percent(high)})`;
}

function meanTokens(cells: Cell[]): string {
  const { value } = summarize(cells.map(({ score }) => score)).metrics.tokens;
  return value === null ? "not reported" : formatCount(Math.round(value));
}

function printTable(heading: string[], rows: (string | number | undefined)[][]): void {
  const line = (cells: unknown[]) => `| ${cells.join(" | ")} |`;
  console.log([line(heading), `|${"---|".repeat(heading.length)}`, ...rows.map(line), ""].join("\n"));
}

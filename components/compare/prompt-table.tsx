import { X } from "lucide-react";
import { useState } from "react";
import { clip, plural } from "@/lib/base/text.ts";
import { isRate, METRICS } from "@/lib/compare/metrics.ts";
import { faultFor } from "@/lib/compare/plan.ts";
import type { Batch } from "@/lib/contract/batches.ts";
import { FAULTS } from "@/lib/events/faults.ts";
import { setUrlState } from "../data/use-url-state.ts";
import { Button } from "../ui/button.tsx";
import { formatFigure } from "./looks.ts";
import { type ChosenFigure, useShownRows } from "./shown-rows.ts";
import { CellOutcome } from "./side-by-side.tsx";

export const PROMPT_TABLE = "prompt-table";

const PAGE = 100;

/** Every prompt's outcome in every column. */
export function PromptTable({ batch }: { batch: Batch }) {
  const { figure, rows } = useShownRows(batch);
  const [most, setMost] = useState(PAGE);
  const title = figure
    ? `${METRICS[figure.metric].label} of ${batch.columns[figure.column]?.label}: ${plural(rows.length, "run")}, the worst first`
    : "Prompts";
  return (
    <section id={PROMPT_TABLE} tabIndex={-1} className="flex scroll-mt-3 flex-col gap-2 outline-none">
      <div className="flex min-h-7 flex-wrap items-center gap-2">
        <h3 className="font-semibold">{title}</h3>
        {figure && (
          <Button small variant="ghost" icon={X} onClick={() => setUrlState({ figure: null }, "push")}>
            Show all
          </Button>
        )}
      </div>
      <div className="relative overflow-x-auto rounded-lg border bg-surface">
        <table className="w-full text-left">
          <thead className="text-xs">
            <tr className="*:px-3 *:py-2 *:align-top *:font-medium">
              <th>Prompt</th>
              {batch.columns.map(({ label, summary: { noCall, apart } }) => (
                <th key={label} className="w-40">
                  {label}
                  <span className="block text-2xs font-normal text-muted">
                    {plural(noCall, "run")} with no call
                    {apart.provider + apart.unfinished > 0 &&
                      ` · ${apart.provider + apart.unfinished} failed or unfinished, and not counted`}
                  </span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, most).map((row) => (
              <Row key={row} batch={batch} row={row} figure={figure} />
            ))}
          </tbody>
        </table>
      </div>
      <p className="text-xs text-muted">
        “Right and wrong tool”: the run reached an expected tool, and also executed one that was not expected.
      </p>
      {rows.length > most && (
        <Button className="self-center" onClick={() => setMost(most + PAGE)}>
          Show more
        </Button>
      )}
    </section>
  );
}

function Row({ batch, row, figure }: { batch: Batch; row: number; figure: ChosenFigure | undefined }) {
  const { prompt = "", expected = [] } = batch.prompts[row] ?? {};
  const fault = faultFor(batch, row);
  const open = (): void => setUrlState({ row: String(row + 1) }, "push");
  const details = [
    expected.length > 0 && `Expected: ${expected.join(" or ")}`,
    fault &&
      batch.cells[row]?.some(({ score }) => score?.injected) &&
      `Injected: ${FAULTS[fault.kind].label}`,
  ];
  return (
    <tr className="border-t hover:bg-sunken/50">
      <th className="min-w-52 px-3 py-1.5 font-normal">
        <button type="button" onClick={open} className="rounded text-left wrap-anywhere hover:text-accent">
          {clip(prompt, 160)}
        </button>
        <span className="block text-2xs text-muted">{details.filter(Boolean).join(" · ")}</span>
      </th>
      {batch.columns.map(({ label }, at) => {
        const cell = batch.cells[row]?.[at];
        const metric = figure?.column === at && !isRate(figure.metric) ? figure.metric : undefined;
        const value = metric && cell?.score?.[metric];
        return (
          <td key={label} className={figure?.column === at ? "bg-accent-soft/40" : undefined}>
            {/* The prompt opens the same view, so the keyboard stops once in each row. */}
            <button
              type="button"
              tabIndex={-1}
              title={cell?.score?.called.join(" → ")}
              onClick={open}
              className="flex w-full min-w-36 flex-wrap items-center gap-x-2 px-3 py-2.5"
            >
              <CellOutcome cell={cell} />
              {metric && typeof value === "number" && (
                <span className="font-mono text-xs">{formatFigure(metric, value)}</span>
              )}
            </button>
          </td>
        );
      })}
    </tr>
  );
}

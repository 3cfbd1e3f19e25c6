import type { ReactNode } from "react";
import { isRate, METRICS, type MetricName } from "@/lib/compare/metrics.ts";
import type { Figure } from "@/lib/compare/summarize.ts";
import type { Batch } from "@/lib/contract/batches.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { describeModel } from "../timeline/labels.tsx";
import { formatFigure } from "./looks.ts";
import { PROMPT_TABLE } from "./prompt-table.tsx";
import { figureKey } from "./shown-rows.ts";

type FigureCardProps = { batch: Batch; title: string; note: string; children: ReactNode };

/** Each card says what was simulated or injected, so that a picture of one alone does too. */
export function FigureCard({ batch, title, note, children }: FigureCardProps) {
  const caveats = [
    batch.columns.some(({ model }) => model.provider === "simulated") && "Simulated",
    batch.faults.length > 0 && "Injected",
  ];
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-1.5 rounded-lg border bg-surface p-3">
      <div className="flex items-baseline justify-between gap-2">
        <h3 className="font-semibold">{title}</h3>
        <span className="text-2xs font-medium text-warn">{caveats.filter(Boolean).join(" · ")}</span>
      </div>
      {children}
      <p className="mt-auto text-xs text-muted">{note}</p>
    </section>
  );
}

/** A column's label, with its model where the columns have different ones. */
export function columnName({ columns }: Batch, at: number): string {
  const models = columns.map(({ model }) => describeModel(model).label);
  return [columns[at]?.label, new Set(models).size > 1 && models[at]].filter(Boolean).join(" · ");
}

const INJECTED_FAULTS_NOTE =
  "Faults were injected, so this is low by construction. Run a batch with none to measure it.";

type ChartProps = { batch: Batch; metric: MetricName; isForced: boolean };

export function FigureChart({ batch, metric, isForced }: ChartProps) {
  const chosen = useUrlState("figure");
  const { label, definition, better } = METRICS[metric];
  const ends = batch.columns
    .map(({ summary }) => summary.metrics[metric])
    .map(({ high, value }) => high ?? value ?? 0);
  const scale = isRate(metric) ? 1 : Math.max(...ends) || 1;
  const show = (value: number): string => formatFigure(metric, value);

  return (
    <FigureCard
      batch={batch}
      title={label}
      note={`${definition} ${better === "higher" ? "Higher" : "Lower"} is better.`}
    >
      {isForced && <p className="text-xs text-warn">{INJECTED_FAULTS_NOTE}</p>}
      <div className="-mx-1.5">
        {batch.columns.map(({ summary }, column) => {
          const figure = summary.metrics[metric];
          const { value, low, high, hits, n } = figure;
          const key = figureKey({ metric, column });
          return (
            <button
              key={key}
              type="button"
              disabled={n === 0}
              aria-pressed={key === chosen}
              onClick={() => {
                setUrlState({ figure: key }, "push");
                document.getElementById(PROMPT_TABLE)?.focus({ preventScroll: true });
                document.getElementById(PROMPT_TABLE)?.scrollIntoView();
              }}
              className="flex w-full flex-col gap-0.5 rounded-md px-1.5 py-1 text-xs enabled:hover:bg-sunken aria-pressed:bg-sunken"
            >
              <span className="flex w-full items-baseline gap-2 whitespace-nowrap tabular-nums">
                <span className="mr-auto truncate">{columnName(batch, column)}</span>
                <span className="text-2xs text-muted">
                  {low !== null && high !== null && `${show(low)}–${show(high)} · `}
                  {n === 0 ? "no runs" : hits === undefined ? `n = ${n}` : `${hits} of ${n}`}
                </span>
                <strong className="min-w-11 text-right font-mono font-semibold">
                  {metric === "tokens" && summary.tokensEstimated && "~"}
                  {value === null ? "–" : show(value)}
                </strong>
              </span>
              <IntervalBar figure={figure} scale={scale} />
            </button>
          );
        })}
      </div>
    </FigureCard>
  );
}

function IntervalBar({ figure: { value, low, high }, scale }: { figure: Figure; scale: number }) {
  const share = (length: number): string => `${(100 * length) / scale}%`;
  return (
    <span aria-hidden className="relative block h-2.5 w-full rounded-xs bg-sunken">
      <span
        className="absolute inset-y-0 left-0 rounded-xs bg-accent/45"
        style={{ width: share(value ?? 0) }}
      />
      {low !== null && high !== null && (
        <span
          className="absolute inset-y-0.5 flex items-center border-x border-ink"
          style={{ left: share(low), width: share(high - low) }}
        >
          <span className="h-px w-full bg-ink" />
        </span>
      )}
    </span>
  );
}

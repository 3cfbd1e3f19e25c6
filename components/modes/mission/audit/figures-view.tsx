import clsx from "clsx";
import type { ReactNode } from "react";
import { estimate } from "@/lib/base/interval.ts";
import { formatCount, plural } from "@/lib/base/text.ts";
import type { AuditSource, Figures, Rate } from "@/lib/modes/mission/figures.ts";
import { setUrlState, useUrlState } from "../../../data/use-url-state.ts";
import { SELECTOR_LOOKS } from "../../../timeline/selector-badge.tsx";
import { Select } from "../../../ui/field.tsx";

const keyOf = ({ selector, model, injected }: AuditSource): string =>
  [selector, model, injected && "injected"].filter(Boolean).join(":");

const labelOf = ({ selector, model, injected }: AuditSource): string =>
  `${model ?? SELECTOR_LOOKS[selector].label}${injected ? ", fault injected" : ""}`;

const percent = (rate: number): string => `${Math.round(100 * rate)}%`;

/** Shows one source at a time, such as one model or the word matcher: a pooled rate would describe none. */
export function FiguresView({ sources, isFiltered }: { sources: readonly Figures[]; isFiltered: boolean }) {
  const chosen = useUrlState("figures");
  const figures = sources.find((source) => keyOf(source) === chosen) ?? sources[0];
  if (!figures) return null;
  const { selector, injected, mocked, accuracy, confidence, mismatches } = figures;
  const isReal = selector === "model" && !injected;

  return (
    <section aria-label="Figures" className="rounded-xl border bg-surface">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2 border-b px-4 py-2.5">
        <h2 className="font-semibold">Figures for</h2>
        <Select
          aria-label="Source of the figures"
          value={keyOf(figures)}
          onChange={(event) => setUrlState({ figures: event.target.value })}
        >
          {sources.map((source) => (
            <option key={keyOf(source)} value={keyOf(source)}>
              {labelOf(source)} ({plural(source.total, "mission")})
            </option>
          ))}
        </Select>
        <p className="text-xs text-muted">
          {!isReal && <strong className="font-medium text-warn">These are not a real model's rates. </strong>}
          {isFiltered && "Only the filtered records count. "}
          {sources.length > 1 && `The ${sources.length} sources are never pooled. `}
          {mocked > 0 && `${plural(mocked, "result was", "results were")} mocked.`}
        </p>
      </div>
      <div className="grid max-lg:divide-y lg:grid-cols-3 lg:divide-x">
        <Panel
          title="Accuracy per intent"
          note="Selected tools that the intent allows. The thin line is the 95% interval."
          empty={accuracy.length === 0 && "No tool was selected under a rule."}
        >
          {accuracy.map(({ intent, ...rate }) => (
            <RateRow key={intent} {...rate} label={intent ?? "(no intent)"} />
          ))}
        </Panel>
        <Panel
          title="Confidence against success"
          note="Missions that succeeded, by the word matcher's score for their tool."
          empty={confidence.every(({ size }) => size === 0) && "No selection has come to an outcome."}
        >
          {confidence.map(({ from, to, ...rate }) => (
            <RateRow key={from} {...rate} label={`${from.toFixed(1)}–${to.toFixed(1)}`} />
          ))}
        </Panel>
        <Panel
          title="Commonest mismatches"
          note="Tools that the intent does not allow, out of all selected for it."
          empty={
            mismatches.length === 0 &&
            "This source selected no forbidden tool. Choose another under “Figures for”."
          }
        >
          {mismatches.map(({ intent, tool, ...rate }) => (
            <RateRow
              key={`${intent} ${tool}`}
              {...rate}
              isBad
              label={
                <button
                  type="button"
                  title="Show these records"
                  onClick={() => setUrlState({ intent, tool, figures: keyOf(figures) }, "push")}
                  className="max-w-full truncate py-1 align-middle -outline-offset-2 hover:underline"
                >
                  {intent ?? "(no intent)"} → {tool}
                </button>
              }
            />
          ))}
        </Panel>
      </div>
    </section>
  );
}

type PanelProps = { title: string; note: string; empty: string | false; children: ReactNode };

function Panel({ title, note, empty, children }: PanelProps) {
  return (
    <div className="flex min-w-0 flex-col gap-2 p-4">
      <div className="lg:min-h-14">
        <h3 className="font-medium">{title}</h3>
        <p className="text-xs text-muted">{note}</p>
      </div>
      {empty ? (
        <p className="text-xs text-muted italic">{empty}</p>
      ) : (
        <ul
          aria-label={title}
          className="grid grid-cols-[minmax(0,auto)_minmax(2rem,1fr)_auto_auto] gap-x-2.5 font-mono text-xs"
        >
          {children}
        </ul>
      )}
    </div>
  );
}

function RateRow({ label, hits, size, isBad }: Rate & { label: ReactNode; isBad?: boolean }) {
  const { rate, low, high } = estimate(hits, size);
  return (
    <li className="col-span-full grid h-7 grid-cols-subgrid items-center">
      <span className="truncate">{label}</span>
      <span
        title={size > 0 ? `95% interval: ${percent(low)} to ${percent(high)}` : undefined}
        className="relative h-1.5 rounded-full bg-line"
      >
        <span
          style={{ width: percent(rate) }}
          className={clsx("absolute inset-y-0 rounded-full", isBad ? "bg-bad" : "bg-accent")}
        />
        {size > 0 && (
          <span
            style={{ left: percent(low), width: percent(high - low) }}
            className="absolute top-2 h-[3px] border-x border-b border-muted"
          />
        )}
      </span>
      <span className="text-right">{size > 0 ? percent(rate) : "–"}</span>
      <span className="text-right text-muted">
        {formatCount(hits)}/{formatCount(size)}
      </span>
    </li>
  );
}

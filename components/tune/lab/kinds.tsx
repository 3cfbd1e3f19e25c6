import { OUTCOMES, sizeOf } from "@/lib/tuning/lab/outcomes.ts";
import { formatCount } from "../../ui/format.ts";
import { Card } from "./chart-parts.tsx";
import { OUTCOME_LOOKS, percent } from "./looks.ts";
import type { Pick } from "./pick.ts";
import type { ScoredLab } from "./use-lab.ts";

const MOST_KINDS = 40;

export function Kinds({ lab, onPick }: { lab: ScoredLab; onPick(pick: Pick): void }) {
  const kinds = [...lab.summary.byKind].sort(
    ([a, first], [b, second]) => sizeOf(second) - sizeOf(first) || a.localeCompare(b),
  );
  return (
    <Card
      title="By kind of fault"
      note={
        kinds.length > MOST_KINDS
          ? `The ${MOST_KINDS} commonest of ${formatCount(kinds.length)}`
          : "Cases, and the share right or rightly silent"
      }
    >
      <ul className="grid grid-cols-[minmax(0,9rem)_auto_1fr_2.75rem] gap-x-3">
        {kinds.slice(0, MOST_KINDS).map(([kind, tally]) => (
          <li key={kind} className="col-span-4 grid h-6 grid-cols-subgrid items-center font-mono text-xs">
            <button
              type="button"
              onClick={() => onPick({ kind })}
              className="truncate rounded text-left leading-6 hover:underline"
            >
              {kind}
            </button>
            <span className="text-right text-muted">{formatCount(sizeOf(tally))}</span>
            <span className="flex h-3 gap-px overflow-hidden rounded-xs">
              {OUTCOMES.filter((outcome) => tally[outcome] > 0).map((outcome) => {
                const label = `${kind}, ${OUTCOME_LOOKS[outcome].label.toLowerCase()}: ${formatCount(tally[outcome])}`;
                return (
                  <button
                    key={outcome}
                    type="button"
                    tabIndex={-1}
                    title={label}
                    aria-label={label}
                    onClick={() => onPick({ kind, outcome })}
                    style={{ flexGrow: tally[outcome], background: OUTCOME_LOOKS[outcome].colour }}
                    className="min-w-1 basis-0 hover:brightness-110"
                  />
                );
              })}
            </span>
            <span className="text-right">{percent((tally.right + tally.silent) / sizeOf(tally))}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

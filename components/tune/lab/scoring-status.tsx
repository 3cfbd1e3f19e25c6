import { useSyncExternalStore } from "react";
import { formatCount } from "@/lib/base/text.ts";
import { Button } from "../../ui/button.tsx";
import { ProgressBar } from "../../ui/progress-bar.tsx";
import { Loading } from "../../ui/spinner.tsx";
import type { Lab } from "./use-lab.ts";

/** Stands in for a chart whose scores are not there. */
export function ScoresPlaceholder({ lab: { scoring, lacksVectors }, label }: { lab: Lab; label: string }) {
  const isCancelled = useSyncExternalStore(scoring.subscribe, () => scoring.progress.isCancelled);
  if (lacksVectors) return <p className="m-auto p-8 text-center text-muted">No scores by meaning yet.</p>;
  if (!isCancelled) return <Loading label={label} />;
  return <p className="m-auto p-8 text-center text-muted">Not scored yet. Resume to see this.</p>;
}

/** How far the worker is. It floats over the charts, so that they do not shift when it comes and goes. */
export function ScoringStatus({ lab: { scoring, cases, scorer } }: { lab: Lab }) {
  const { waiting, done, isCancelled, error } = useSyncExternalStore(
    scoring.subscribe,
    () => scoring.progress,
  );
  const [current] = waiting;
  // Scoring that ends before the worker's first progress report would only make this flash.
  if (!current || (done === 0 && !isCancelled && cases.length < 1000)) return null;
  return (
    <div className="absolute inset-x-4 bottom-4 z-20 mx-auto flex max-w-md items-center gap-3 rounded-xl border border-line-strong bg-surface py-2 pr-2 pl-3 shadow-lg">
      <div className="min-w-0 flex-1 text-xs">
        <p>
          {error ??
            (isCancelled
              ? "Scoring was cancelled, so some charts are missing or out of date."
              : `Scoring${scorer ? ` with ${current.scorer}${current.scorer === scorer ? "" : " to compare"}` : ""}: ${formatCount(done)} of ${formatCount(cases.length)}`)}
          {!isCancelled && waiting.length > 1 && (
            <span className="text-muted">, then {waiting.length - 1} more</span>
          )}
        </p>
        {!isCancelled && (
          <div className="mt-1 flex">
            <ProgressBar label="Scoring" done={done} total={cases.length} />
          </div>
        )}
      </div>
      <Button small onClick={() => (isCancelled ? scoring.requestScores() : scoring.cancel())}>
        {isCancelled ? "Resume" : "Cancel"}
      </Button>
    </div>
  );
}

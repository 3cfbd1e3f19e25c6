import { ArrowUpRight } from "lucide-react";
import { useState } from "react";
import { PRESETS } from "@/lib/compare/presets.ts";
import type { Batch, Cell } from "@/lib/contract/batches.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { useRun } from "../data/runs.ts";
import { InspectorPanel } from "../inspector/inspector-panel.tsx";
import { RunView } from "../run-view/run-view.tsx";
import { useSelection } from "../timeline/selection.ts";
import { Badge } from "../ui/badge.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { outcomeOf } from "./looks.ts";

/** One prompt's runs, a timeline for each column. */
export function SideBySide({ batch, row }: { batch: Batch; row: number }) {
  const [isOpen, setOpen] = useState(false);
  const selection = useSelection(undefined);
  const inspector = { selection, isOpen, open: () => setOpen(true), close: () => setOpen(false) };
  const { prompt = "", expected = [] } = batch.prompts[row] ?? {};
  return (
    <>
      <div className="flex flex-wrap items-baseline gap-x-3">
        <h2 className="line-clamp-4 text-[1.0625rem] font-semibold tracking-tight wrap-anywhere">
          <InlineCode text={prompt} />
        </h2>
        {expected.length > 0 && (
          <p className="text-xs text-muted">
            Expected: <code>{expected.join(" or ")}</code>
          </p>
        )}
      </div>
      {/* On a narrow screen the columns are stacked far apart, so their outcomes are listed first. */}
      <ul aria-label="Outcomes" className="divide-y rounded-lg border bg-surface md:hidden">
        {batch.columns.map(({ label }, at) => (
          <li key={label} className="flex min-h-9 items-center justify-between gap-2 px-3">
            {label}
            <CellOutcome cell={batch.cells[row]?.[at]} />
          </li>
        ))}
      </ul>
      <div className="grid gap-2 md:grid-cols-2 xl:grid-cols-[repeat(auto-fit,minmax(18rem,1fr))]">
        {batch.columns.map(({ label, preset }, at) => {
          const cell = batch.cells[row]?.[at];
          return (
            <section key={label} aria-label={label} className="min-w-0 rounded-lg border">
              <header className="flex flex-col gap-1 rounded-t-lg border-b bg-surface px-3 py-2">
                <div className="flex flex-wrap items-center justify-between gap-x-2">
                  <h3 className="font-semibold">{label}</h3>
                  <CellOutcome cell={cell} />
                </div>
                <div className="flex items-start gap-1">
                  <p className="flex-1 text-xs text-muted md:min-h-8">
                    {PRESETS[preset].note} <Threshold runId={cell?.runId} />
                  </p>
                  {cell?.runId && (
                    <ButtonLink
                      small
                      variant="ghost"
                      icon={ArrowUpRight}
                      prefetch={false}
                      title="Open this run's page, to replay or export it"
                      href={hrefIn(batch.workspaceId, `/runs/${cell.runId}`)}
                      className="-mr-2 shrink-0"
                    >
                      Open run
                    </ButtonLink>
                  )}
                </div>
              </header>
              {/* The prompt stands once, above all the columns. */}
              <div className="p-3 [&_article>header>h2]:hidden">
                {cell?.runId ? (
                  <RunView id={cell.runId} selection={selection} onInspect={inspector.open} />
                ) : (
                  <p className="text-muted">{whyNoRun(batch, cell)}</p>
                )}
              </div>
            </section>
          );
        })}
      </div>
      <InspectorPanel {...inspector} isDocked={false} />
    </>
  );
}

/** A column that keeps the workspace's scorer keeps its threshold too, and any other has its scorer's default. */
function Threshold({ runId }: { runId: string | null | undefined }) {
  const given = useRun(runId ?? undefined).data?.timeline.start?.policy;
  const policy = given && resolvePolicy(given);
  return policy?.gates.name && policy.feedback === "suggestions" && `Threshold ${policy.threshold}.`;
}

function whyNoRun({ status }: Batch, cell: Cell | undefined): string {
  if (cell?.score) return "This run was deleted. Its outcome is kept.";
  return status === "running" ? "Waiting for its turn." : "Resume to run this column.";
}

export function CellOutcome({ cell }: { cell: Cell | undefined }) {
  if (!cell?.score) return <span className="text-xs text-muted">{cell?.runId ? "Running" : "Not run"}</span>;
  const { label, ...look } = outcomeOf(cell.score);
  return <Badge {...look}>{label}</Badge>;
}

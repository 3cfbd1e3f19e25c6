import type { ReactNode } from "react";
import type { Step } from "@/lib/events/timeline.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import type { Run } from "../data/runs.ts";
import { AttemptRow } from "./attempt-row.tsx";
import { FoldedRows } from "./folded-rows.tsx";
import { type RowProps, rowId } from "./row-props.ts";
import { type Row, rowsOf, selectedRow } from "./rows.ts";
import { type Selection, select } from "./selection.ts";
import { StepRow } from "./step-row.tsx";

export type TimelineProps = {
  run: Run;
  selection: Selection | undefined;
  /** Called when a row is clicked, so that a hidden inspector can be shown. */
  onInspect(): void;
};

/** Where a mode adds its own. Those that give rows give `RailRow`s. */
type Slots = {
  /** Rows ahead of the first step, and after the last. */
  before?: ReactNode;
  after?: ReactNode;
  /** What stands in a step's row in place of its text. */
  stepBody?(step: Step): ReactNode;
  /** Rows after a step's calls. */
  afterStep?(step: Step): ReactNode;
};

export function TimelineRows({
  run,
  selection,
  onInspect,
  before,
  after,
  stepBody,
  afterStep,
}: TimelineProps & Slots) {
  const { timeline } = run;
  const rows = rowsOf(timeline);
  const selectedKey = selection?.runId === run.id ? selectedRow(timeline, selection.rowKey)?.key : undefined;
  const shared = {
    run,
    policy: resolvePolicy(timeline.start?.policy),
    axis: { from: timeline.start?.at ?? 0, to: timeline.lastAt },
  };
  // The latest step's own row and a call that awaits approval may hold something to answer.
  const isNeeded = ({ key, step, attempt }: Row): boolean =>
    key === selectedKey ||
    (attempt ? Boolean(attempt.approval && !attempt.decision) : step === timeline.steps.at(-1));

  return (
    <ol aria-label="Timeline">
      {before}
      <FoldedRows rows={rows} isNeeded={isNeeded}>
        {(row, index, reveal) => {
          const props: RowProps = {
            ...shared,
            row,
            rail: row.leadsToRetry ? "retry" : "plain",
            isSelected: row.key === selectedKey,
            onSelect(how) {
              select(run.id, row.key);
              if (how === "click") onInspect();
            },
            onGoTo(other) {
              reveal(other);
              document.getElementById(rowId(run.id, other))?.focus();
            },
          };
          return (
            <>
              {row.attempt ? (
                <AttemptRow {...props} attempt={row.attempt} />
              ) : (
                <StepRow {...props} body={stepBody?.(row.step)} />
              )}
              {rows[index + 1]?.step !== row.step && afterStep?.(row.step)}
            </>
          );
        }}
      </FoldedRows>
      {after}
    </ol>
  );
}

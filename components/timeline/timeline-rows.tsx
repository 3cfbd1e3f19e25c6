import { Fragment, type ReactNode } from "react";
import type { Step } from "@/lib/events/timeline.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import type { Run } from "../data/runs.ts";
import { AttemptRow } from "./attempt-row.tsx";
import type { RowProps } from "./row-props.ts";
import { rowsOf, selectedRow } from "./rows.ts";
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

  return (
    <ol aria-label="Timeline">
      {before}
      {rows.map((row, index) => {
        const props: RowProps = {
          ...shared,
          row,
          rail: row.leadsToRetry ? "retry" : "plain",
          isSelected: row.key === selectedKey,
          onSelect(how) {
            select(run.id, row.key);
            if (how === "click") onInspect();
          },
        };
        return (
          <Fragment key={row.key}>
            {row.attempt ? (
              <AttemptRow {...props} attempt={row.attempt} />
            ) : (
              <StepRow {...props} body={stepBody?.(row.step)} />
            )}
            {rows[index + 1]?.step !== row.step && afterStep?.(row.step)}
          </Fragment>
        );
      })}
      {after}
    </ol>
  );
}

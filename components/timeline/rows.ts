import { failureOf } from "@/lib/events/attempts.ts";
import type { Attempt, Step, Timeline } from "@/lib/events/timeline.ts";

/** A line of the timeline: a step of the model, or with `attempt` one of that step's calls. */
export type Row = {
  key: string;
  step: Step;
  attempt?: Attempt;
  /** The rail below this row leads from a failure to its retry. */
  leadsToRetry: boolean;
  /** The row of the failure that this call answers. */
  retries?: Row;
};

export function rowsOf(timeline: Timeline): Row[] {
  const rows = timeline.steps.flatMap((step): Row[] => [
    { key: `${step.number}`, step, leadsToRetry: step.rejection !== undefined },
    ...step.attempts.map((attempt, index) => ({
      key: `${step.number}.${index + 1}`,
      step,
      attempt,
      leadsToRetry: step.rejection !== undefined,
    })),
  ]);
  rows.forEach((row, index) => {
    const retryOf = row.attempt?.proposed.retryOf;
    const from =
      retryOf === undefined ? -1 : rows.findIndex(({ attempt }) => attempt?.proposed.callId === retryOf);
    if (from < 0) return;
    row.retries = rows[from];
    for (const between of rows.slice(from, index)) between.leadsToRetry = true;
  });
  return rows;
}

/** The row that the inspector shows: the chosen one, or else the step that was told of the first failure. */
export function selectedRow(timeline: Timeline, key: string | undefined): Row | undefined {
  const rows = rowsOf(timeline);
  const chosen = rows.find((row) => row.key === key);
  if (chosen) return chosen;
  const failedIn =
    timeline.steps.find(({ rejection, attempts }) => rejection ?? attempts.some(failureOf))?.number ??
    Number.NaN;
  const steps = rows.filter(({ attempt }) => !attempt);
  return steps[failedIn] ?? steps.at(-1);
}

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

/** The timeline and the inspector both ask, on each event and each selection. */
const known = new WeakMap<readonly Step[], Row[]>();

export function rowsOf({ steps }: Timeline): readonly Row[] {
  const rows = known.get(steps) ?? layOut(steps);
  known.set(steps, rows);
  return rows;
}

function layOut(steps: readonly Step[]): Row[] {
  const rows = steps.flatMap((step): Row[] => [
    { key: `${step.number}`, step, leadsToRetry: step.rejection !== undefined },
    ...step.attempts.map((attempt, index) => ({
      key: `${step.number}.${index + 1}`,
      step,
      attempt,
      leadsToRetry: step.rejection !== undefined,
    })),
  ]);
  const places = new Map<string, number>();
  rows.forEach((row, index) => {
    if (!row.attempt) return;
    const { callId, retryOf } = row.attempt.proposed;
    const from = retryOf === undefined ? undefined : places.get(retryOf);
    places.set(callId, index);
    if (from === undefined) return;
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

import type { ResolvedPolicy } from "@/lib/validator/policy.ts";
import type { Run } from "../data/runs.ts";
import type { Axis } from "./rail-row.tsx";
import type { Row } from "./rows.ts";

export type RowProps = {
  run: Run;
  row: Row;
  policy: ResolvedPolicy;
  axis: Axis;
  rail: "plain" | "retry";
  isSelected: boolean;
  onSelect(how: "click" | "arrow"): void;
  /** Moves the focus to another row. */
  onGoTo(other: Row): void;
};

export function rowId(runId: string, row: Row): string {
  return `${runId}-${row.key}`;
}

/** Where a call was made. A replay has a run's timeline, but not its ids. */
export type CallSite = {
  run: Pick<Run, "timeline"> & Partial<Pick<Run, "id" | "workspaceId">>;
  step: number;
};

import { setUrlState, useUrlState } from "../data/use-url-state.ts";

export type Selection = { runId: string; rowKey?: string };

/** The row that the inspector shows, from the address. With none chosen, it follows `defaultRunId`. */
export function useSelection(defaultRunId: string | undefined): Selection | undefined {
  const [runId = defaultRunId, rowKey] = useUrlState("at")?.split("-") ?? [];
  return runId ? { runId, rowKey } : undefined;
}

export function select(runId: string, rowKey: string): void {
  setUrlState({ at: `${runId}-${rowKey}` });
}

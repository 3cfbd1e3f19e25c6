import { type QueryClient, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import type { InsightsFilter } from "@/lib/contract/insights.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { api, hasCode } from "../data/api.ts";
import { writeStored } from "../data/use-stored-state.ts";
import { workspaceKey } from "../data/workspaces.ts";

/** How often the screen asks again, since the proxy, spans and the command line add calls at any time. */
const POLL_MS = 8_000;
const IMPORTING_POLL_MS = 2_000;
const UPDATING_POLL_MS = 700;
const REVISION_POLL_MS = 3_000;

/** Every query about a workspace's stored calls starts with this key. */
export const insightsKey = (workspaceId: string, ...rest: unknown[]) => ["insights", workspaceId, ...rest];

export const lastReplayKey = (workspaceId: string): string => `last-replay:${workspaceId}`;

/** After a log was added or deleted. The last replay was over other calls, so it is forgotten. */
export function refreshCalls(client: QueryClient, workspaceId: string): Promise<void> {
  writeStored("session", lastReplayKey(workspaceId), undefined);
  return client.invalidateQueries({ queryKey: insightsKey(workspaceId) });
}

export function useInsights({ id, revision }: StoredWorkspace, filter: InsightsFilter, isImporting = false) {
  return useQuery({
    queryKey: insightsKey(id, "counts", revision, filter),
    queryFn: ({ signal }) =>
      api("GET", "/api/workspaces/{id}/insights", {
        params: { id },
        query: { ...filter, wait: "no" },
        signal,
      }),
    // Simulated figures must not stand in for real ones, even for a moment.
    placeholderData: (before, query) =>
      (query?.queryKey.at(-1) as InsightsFilter | undefined)?.simulated === filter.simulated
        ? before
        : undefined,
    staleTime: 0,
    refetchInterval: ({ state }) =>
      !state.error && (state.data?.updating ? UPDATING_POLL_MS : isImporting ? IMPORTING_POLL_MS : POLL_MS),
  });
}

export function useLogs(id: string) {
  return useQuery({
    queryKey: insightsKey(id, "logs"),
    queryFn: async () => (await api("GET", "/api/workspaces/{id}/logs", { params: { id } })).logs,
    refetchInterval: POLL_MS,
  });
}

/** Mining is costly, so it waits until the calls have settled. New calls repeat it only when there are many. */
export function useProposals(
  { id, revision }: StoredWorkspace,
  simulated: InsightsFilter["simulated"],
  calls: number,
  isSettled: boolean,
) {
  return useQuery({
    queryKey: insightsKey(id, "proposals", revision, simulated, Math.ceil(Math.log1p(calls) / Math.log(1.5))),
    async queryFn({ signal }) {
      const input = { params: { id }, query: { simulated }, signal };
      return (await api("GET", "/api/workspaces/{id}/insights/proposals", input)).proposals;
    },
    enabled: isSettled,
    staleTime: 60_000,
    retry: (count, error) => count < 3 && hasCode(error, "busy"),
  });
}

export type ProposalsQuery = ReturnType<typeof useProposals>;

/** Loads the workspace again when somebody else has saved it, since every figure here depends on it. */
export function useFollowRevision({ id, revision }: StoredWorkspace): void {
  const client = useQueryClient();
  const { data: latest = revision } = useQuery({
    queryKey: ["revisions"],
    queryFn: () => api("GET", "/api/workspaces"),
    select: ({ workspaces }) => workspaces.find((each) => each.id === id)?.revision,
    refetchInterval: REVISION_POLL_MS,
  });
  useEffect(() => {
    if (latest > revision) client.invalidateQueries({ queryKey: workspaceKey(id) });
  }, [client, id, latest, revision]);
}

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ProxyChange, ProxyState } from "@/lib/contract/proxy.ts";
import { mapMerged, mergeChanges } from "@/lib/workspace/merge.ts";
import { api } from "./api.ts";
import { saveMerging } from "./save.ts";

const keyOf = (workspaceId: string) => ["proxy", workspaceId];

const POLL_MS = 2_000;

/** Whether the proxy holds a reply whose call needs approval. */
export function asksForApproval({ mode, approvalWaitSeconds }: ProxyState): boolean {
  return mode === "enforce" && approvalWaitSeconds > 0;
}

export function useProxy(workspaceId: string) {
  return useQuery({
    queryKey: keyOf(workspaceId),
    queryFn: () => api("GET", "/api/workspaces/{id}/proxy", { params: { id: workspaceId } }),
    staleTime: 0,
    refetchInterval: ({ state: { data } }) =>
      data && (asksForApproval(data) || data.waiting.length > 0) ? POLL_MS : false,
  });
}

export function useChangeProxy(workspaceId: string) {
  const client = useQueryClient();
  const params = { id: workspaceId };
  return useMutation({
    scope: { id: "proxy" },
    mutationFn: (change: ProxyChange) =>
      saveMerging(
        change,
        (body) => api("PATCH", "/api/workspaces/{id}/proxy", { params, body }),
        async ({ base, ...changes }) => {
          const { target, waiting, ...latest } = await api("GET", "/api/workspaces/{id}/proxy", { params });
          return mapMerged(mergeChanges(base, changes, latest), (settings) => ({
            ...settings,
            base: latest,
          }));
        },
      ),
    async onSuccess(state) {
      // A poll that is under way may have read the settings before this change.
      await client.cancelQueries({ queryKey: keyOf(workspaceId) });
      client.setQueryData(keyOf(workspaceId), state);
    },
  });
}

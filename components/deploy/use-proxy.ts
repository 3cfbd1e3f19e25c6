import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ProxyChange } from "@/lib/contract/proxy.ts";
import { mapMerged, mergeChanges } from "@/lib/workspace/merge.ts";
import { api } from "../data/api.ts";
import { saveMerging } from "../data/save.ts";

const keyOf = (workspaceId: string) => ["proxy", workspaceId];

export function useProxy(workspaceId: string) {
  return useQuery({
    queryKey: keyOf(workspaceId),
    queryFn: () => api("GET", "/api/workspaces/{id}/proxy", { params: { id: workspaceId } }),
    staleTime: 0,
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
          const { mode, upstream } = await api("GET", "/api/workspaces/{id}/proxy", { params });
          const latest = { mode, upstream };
          return mapMerged(mergeChanges(base, changes, latest), (settings) => ({
            ...settings,
            base: latest,
          }));
        },
      ),
    onSuccess: (state) => client.setQueryData(keyOf(workspaceId), state),
  });
}

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ProxySettings } from "@/lib/contract/proxy.ts";
import { api } from "../data/api.ts";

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
  return useMutation({
    scope: { id: "proxy" },
    mutationFn: (body: Partial<ProxySettings>) =>
      api("PATCH", "/api/workspaces/{id}/proxy", { params: { id: workspaceId }, body }),
    onSuccess: (state) => client.setQueryData(keyOf(workspaceId), state),
  });
}

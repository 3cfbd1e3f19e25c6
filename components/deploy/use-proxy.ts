import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ProxySettings, ProxyState } from "@/lib/contract/proxy.ts";
import { api } from "../data/api.ts";
import { workspacePath } from "../data/workspaces.ts";

const keyOf = (workspaceId: string) => ["proxy", workspaceId];
const pathOf = (workspaceId: string): string => `${workspacePath(workspaceId)}/proxy`;

export function useProxy(workspaceId: string) {
  return useQuery({
    queryKey: keyOf(workspaceId),
    queryFn: () => api<ProxyState>("GET", pathOf(workspaceId)),
    staleTime: 0,
  });
}

export function useChangeProxy(workspaceId: string) {
  const client = useQueryClient();
  return useMutation({
    scope: { id: "proxy" },
    mutationFn: (change: Partial<ProxySettings>) => api<ProxyState>("PATCH", pathOf(workspaceId), change),
    onSuccess: (state) => client.setQueryData(keyOf(workspaceId), state),
  });
}

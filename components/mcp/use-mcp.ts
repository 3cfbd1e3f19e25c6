import { useQuery, useQueryClient } from "@tanstack/react-query";
import type { McpAction, McpChange } from "@/lib/contract/mcp.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { api } from "../data/api.ts";
import { useWorkspace, useWorkspaceRequest, workspaceKey } from "../data/workspaces.ts";

/** With `watch`, it follows edits to the config file, servers that die, and tools that a server changes. */
export function useMcpOverview(id: string, { enabled = true, watch = false } = {}) {
  const client = useQueryClient();
  return useQuery({
    queryKey: ["mcp", id],
    async queryFn() {
      const overview = await api("GET", "/api/workspaces/{id}/mcp", { params: { id } });
      const shown = client.getQueryData<StoredWorkspace>(workspaceKey(id));
      // An edit that is being saved brings the newer workspace with its reply.
      if (shown && shown.revision < overview.revision && client.isMutating() === 0)
        void client.invalidateQueries({ queryKey: workspaceKey(id) });
      return overview;
    },
    enabled,
    staleTime: 0,
    refetchInterval: watch && 3_000,
  });
}

export type OnListed = (server: string, changes: McpChange[] | undefined) => void;

/** Acts on a server. It stays pending until the page shows the outcome. */
export function useMcpAction(id: string, onListed: OnListed) {
  const client = useQueryClient();
  const workspace = useWorkspace(id);
  return useWorkspaceRequest(async (action: McpAction) => {
    if (action.type !== "trust") onListed(action.name, undefined);
    try {
      const reply = await api("POST", "/api/workspaces/{id}/mcp", { params: { id }, body: action });
      if (action.type === "connect" || action.type === "refresh") onListed(action.name, reply.changes);
      return reply;
    } finally {
      await Promise.all([workspace.refetch(), client.invalidateQueries({ queryKey: ["mcp", id] })]);
    }
  });
}

import { Plug, TriangleAlert } from "lucide-react";
import { lazy, Suspense } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { useMcpOverview } from "./use-mcp.ts";

const McpDialog = lazy(() => import("./mcp-dialog.tsx"));

export function McpButton({ workspace }: { workspace: StoredWorkspace }) {
  const isOpen = useUrlState("mcp") !== undefined;
  const count = workspace.mcpServers.length;
  const statuses = useMcpOverview(workspace.id, { enabled: count > 0, watch: true }).data?.servers ?? [];
  const needsAttention =
    statuses.some(({ state }) => state !== "connected" && state !== "idle") ||
    workspace.mcpServers.some(({ deferred }) => deferred);
  return (
    <>
      <Button
        small
        icon={Plug}
        aria-label={`MCP servers${needsAttention ? ": attention needed" : ""}`}
        onClick={() => setUrlState({ mcp: "open" })}
      >
        MCP
        {count > 0 && (
          <Badge tone={needsAttention ? "warn" : "neutral"} icon={needsAttention ? TriangleAlert : undefined}>
            {count}
          </Badge>
        )}
      </Button>
      <Suspense>
        {isOpen && <McpDialog workspace={workspace} onClose={() => setUrlState({ mcp: null })} />}
      </Suspense>
    </>
  );
}

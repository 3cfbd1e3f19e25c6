import type { WorkspaceSummary } from "@/lib/contract/replies.ts";
import { useStoredState } from "./use-stored-state.ts";
import { useUrlState } from "./use-url-state.ts";
import { useWorkspaces } from "./workspaces.ts";

export const LAST_WORKSPACE = "last-workspace";

/** The workspace that the URL names, or else the one last used, or else the first. */
export function useCurrentWorkspace(): WorkspaceSummary | undefined {
  const named = useUrlState("w");
  const [last] = useStoredState<string>("local", LAST_WORKSPACE);
  const { data: workspaces = [] } = useWorkspaces();
  const found = workspaces.find(({ id }) => id === (named ?? last));
  return named ? found : (found ?? workspaces[0]);
}

/** The URL of a screen in a workspace. */
export function hrefIn(
  workspaceId: string | undefined,
  path: string,
  query: Record<string, string> = {},
): string {
  const search = String(new URLSearchParams({ ...(workspaceId && { w: workspaceId }), ...query }));
  return search ? `${path}?${search}` : path;
}

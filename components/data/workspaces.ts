import { type QueryClient, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { StoredWorkspace, WorkspaceSummary } from "@/lib/contract/replies.ts";
import { applyEdit } from "@/lib/workspace/apply-edit.ts";
import type { Edit } from "@/lib/workspace/edits.ts";
import { api } from "./api.ts";

/** Mutations in this scope run one at a time, so a run that starts after an edit runs under it. */
export const IN_ORDER = { id: "workspace-writes" };

const LIST_KEY = ["workspaces"];
const EDIT_KEY = ["edit-workspace"];
export const workspaceKey = (id: string) => ["workspace", id];

export function useServerInfo() {
  return useQuery({ queryKey: ["server"], queryFn: () => api("GET", "/api/server") });
}

export function useWorkspaces() {
  return useQuery({
    queryKey: LIST_KEY,
    queryFn: async () => (await api("GET", "/api/workspaces")).workspaces,
  });
}

export function useWorkspace(id: string) {
  return useQuery({
    queryKey: workspaceKey(id),
    queryFn: () => api("GET", "/api/workspaces/{id}", { params: { id } }),
  });
}

/** Saves edits. They show at once, and are taken back if the server refuses them. */
export function useEditWorkspace(id: string) {
  const client = useQueryClient();
  return useMutation({
    mutationKey: EDIT_KEY,
    scope: IN_ORDER,
    mutationFn: (edits: Edit[]) => api("PATCH", "/api/workspaces/{id}", { params: { id }, body: { edits } }),
    onMutate(edits) {
      client.cancelQueries({ queryKey: workspaceKey(id) });
      const before = client.getQueryData<StoredWorkspace>(workspaceKey(id));
      if (before) client.setQueryData(workspaceKey(id), edits.reduce(withEdit, before));
      return before;
    },
    onSuccess(saved) {
      // While later edits are pending, keep the optimistic copy, which already includes them.
      if (client.isMutating({ mutationKey: EDIT_KEY }) === 1) client.setQueryData(workspaceKey(id), saved);
      announceChange(client, id);
    },
    onError(_error, _edits, before) {
      client.setQueryData(workspaceKey(id), before);
      client.invalidateQueries({ queryKey: workspaceKey(id) });
    },
  });
}

function withEdit(workspace: StoredWorkspace, edit: Edit): StoredWorkspace {
  const outcome = applyEdit(workspace, edit);
  return outcome.ok ? { ...workspace, ...outcome.workspace } : workspace;
}

/** Makes or deletes a workspace by the given request, which answers with its id. */
export function useWorkspaceRequest<Input>(send: (input: Input) => Promise<{ id: string }>) {
  const client = useQueryClient();
  return useMutation({
    scope: IN_ORDER,
    mutationFn: send,
    onSuccess: ({ id }) => announceChange(client, id),
  });
}

let channel: BroadcastChannel | undefined;

function announceChange(client: QueryClient, id: string): Promise<void> {
  channel?.postMessage(id);
  return client.invalidateQueries({ queryKey: LIST_KEY });
}

/** Keeps this tab's workspaces in step with edits made in the browser's other tabs. */
export function followOtherTabs(client: QueryClient): () => void {
  const opened = new BroadcastChannel("toolgate:workspaces");
  opened.onmessage = async ({ data: id }: MessageEvent<string>) => {
    await client.invalidateQueries({ queryKey: LIST_KEY });
    const exists = client.getQueryData<WorkspaceSummary[]>(LIST_KEY)?.some((each) => each.id === id);
    if (exists) client.invalidateQueries({ queryKey: workspaceKey(id) });
  };
  channel = opened;
  return () => opened.close();
}

import { type QueryClient, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { StoredWorkspace, WorkspaceSummary } from "@/lib/contract/replies.ts";
import { withEdit } from "@/lib/workspace/apply-edit.ts";
import type { Edit } from "@/lib/workspace/edits.ts";
import { mapMerged } from "@/lib/workspace/merge.ts";
import { rebase, withBases } from "@/lib/workspace/rebase.ts";
import { api } from "./api.ts";
import { saveMerging } from "./save.ts";

/** Mutations in this scope run one at a time, so a run that starts after an edit runs under it. */
export const IN_ORDER = { id: "workspace-writes" };

const LIST_KEY = ["workspaces"];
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

/** Each workspace as the server last had it, without the edits that are pending. */
const confirmed = new Map<string, StoredWorkspace | undefined>();
/** The workspace that was on the screen when a pending edit was made. */
const seenBy = new WeakMap<Edit[], StoredWorkspace | undefined>();

/** Loads a workspace after a refused save, and shows it. */
export async function reloadWorkspace(client: QueryClient, id: string): Promise<StoredWorkspace> {
  const latest = await api("GET", "/api/workspaces/{id}", { params: { id } });
  confirmed.set(id, latest);
  client.setQueryData(workspaceKey(id), latest);
  return latest;
}

/** Saves edits, merged with what others saved meanwhile. They show at once, and are taken back if refused. */
export function useEditWorkspace(id: string) {
  const client = useQueryClient();
  const mutationKey = ["edit-workspace", id];
  const isAlone = (): boolean => client.isMutating({ mutationKey }) === 1;
  return useMutation({
    mutationKey,
    scope: IN_ORDER,
    async mutationFn(given: Edit[]) {
      const seen = seenBy.get(given) ?? (await reloadWorkspace(client, id));
      return saveMerging(
        { edits: withBases(given, seen), seen },
        async ({ edits, seen }) =>
          edits.length > 0 ? api("PATCH", "/api/workspaces/{id}", { params: { id }, body: { edits } }) : seen,
        async ({ edits, seen }) => {
          const latest = await reloadWorkspace(client, id);
          return mapMerged(rebase(edits, seen, latest), (edits) => ({ edits, seen: latest }));
        },
      );
    },
    onMutate(edits) {
      client.cancelQueries({ queryKey: workspaceKey(id) });
      const seen = client.getQueryData<StoredWorkspace>(workspaceKey(id));
      seenBy.set(edits, seen);
      if (isAlone()) confirmed.set(id, seen);
      if (seen)
        client.setQueryData(workspaceKey(id), {
          ...edits.reduce(withEdit, seen),
          revision: seen.revision + 1,
        });
    },
    onSuccess(saved) {
      confirmed.set(id, saved);
      // While later edits are pending, keep the optimistic copy, which already includes them.
      if (isAlone()) client.setQueryData(workspaceKey(id), saved);
      announceChange(client, id);
    },
    onError() {
      client.setQueryData(workspaceKey(id), confirmed.get(id));
      client.invalidateQueries({ queryKey: workspaceKey(id) });
    },
  });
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

/** After a request that changed a workspace without answering with it, such as an import that added tools. */
export async function refreshWorkspace(client: QueryClient, id: string): Promise<void> {
  await Promise.all([announceChange(client, id), client.invalidateQueries({ queryKey: workspaceKey(id) })]);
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

import { type QueryClient, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ChangeCasesRequest } from "@/lib/contract/cases.ts";
import { type CaseIdentity, identityOf, withLabel } from "@/lib/tuning/cases/merge.ts";
import type { Case, StoredCase } from "@/lib/workspace/cases.ts";
import { api } from "./api.ts";
import { IN_ORDER } from "./workspaces.ts";

const WRITE_KEY = ["write-cases"];
const listKey = (workspaceId: string) => ["cases", workspaceId];
const keptKey = (workspaceId: string) => ["kept-case", workspaceId];
const missesKey = (workspaceId: string) => ["unkept-misses", workspaceId];

/** A workspace's cases, oldest first. */
export function useCases(workspaceId: string) {
  const client = useQueryClient();
  const isIdle = (): boolean => client.isMutating({ mutationKey: WRITE_KEY }) === 0;
  return useQuery({
    queryKey: listKey(workspaceId),
    queryFn: async ({ signal }) =>
      (await api("GET", "/api/workspaces/{id}/cases", { params: { id: workspaceId }, signal })).cases,
    // Renaming a tool on another screen changes labels.
    staleTime: 0,
    // A fetch during a write could return the old list, and undo the optimistic update.
    refetchOnMount: isIdle,
    refetchOnWindowFocus: isIdle,
  });
}

/** The stored case for this call, or `null`. It does not load the other cases. */
export function useKeptCase(workspaceId: string, { called, arguments: args, intent }: CaseIdentity) {
  const call = { called, arguments: args, intent };
  return useQuery({
    queryKey: [...keptKey(workspaceId), identityOf(call)],
    queryFn: async () =>
      (await api("POST", "/api/workspaces/{id}/cases/find", { params: { id: workspaceId }, body: call }))
        .case,
    staleTime: 0,
  });
}

/** The wrong names of the latest runs that are not cases yet. */
export function useUnkeptMisses(workspaceId: string) {
  return useQuery({
    queryKey: missesKey(workspaceId),
    queryFn: async () =>
      (await api("GET", "/api/workspaces/{id}/misses", { params: { id: workspaceId } })).cases,
    staleTime: 0,
  });
}

export type NewCases = { cases: (Omit<Case, "catalog"> | Omit<StoredCase, "catalog">)[]; relabel?: boolean };

/** Adds cases, and merges repeats. A case that comes with its id returns to its old place. */
export function useAddCases(workspaceId: string) {
  const client = useQueryClient();
  return useMutation({
    mutationKey: WRITE_KEY,
    scope: IN_ORDER,
    mutationFn: (body: NewCases) =>
      api("POST", "/api/workspaces/{id}/cases", { params: { id: workspaceId }, body }),
    // Restored cases show at once, so that a shortcut pressed right after an undo finds them.
    onMutate({ cases }) {
      const restored = cases.filter((item) => "id" in item);
      if (restored.length > 0) updateList(client, workspaceId, (kept) => inOrder([...restored, ...kept]));
    },
    onSuccess({ added, updated, repeats }) {
      updateList(client, workspaceId, (kept) => inOrder([...added, ...kept, ...updated]));
      // What was repeated may have come from another tab, and be missing from this list.
      if (repeats > 0) client.invalidateQueries({ queryKey: listKey(workspaceId) });
      client.invalidateQueries({ queryKey: missesKey(workspaceId) });
      return client.invalidateQueries({ queryKey: keptKey(workspaceId) });
    },
    onError() {
      client.invalidateQueries({ queryKey: listKey(workspaceId) });
    },
  });
}

/** Labels and removes cases. The change shows at once, and is taken back if the server refuses it. */
export function useChangeCases(workspaceId: string) {
  const client = useQueryClient();
  return useMutation({
    mutationKey: WRITE_KEY,
    scope: IN_ORDER,
    mutationFn: (body: ChangeCasesRequest) =>
      api("PATCH", "/api/workspaces/{id}/cases", { params: { id: workspaceId }, body }),
    onMutate({ label = [], remove }) {
      const before = client.getQueryData<StoredCase[]>(listKey(workspaceId));
      const labels = new Map(label.map(({ id, expected }) => [id, expected]));
      const removed = new Set(remove);
      updateList(client, workspaceId, (cases) =>
        cases
          .filter(({ id }) => !removed.has(id))
          .map((item) => (labels.has(item.id) ? withLabel(item, labels.get(item.id) ?? null) : item)),
      );
      return before;
    },
    onSuccess(_, { remove }) {
      if (remove?.length) client.invalidateQueries({ queryKey: missesKey(workspaceId) });
      return client.invalidateQueries({ queryKey: keptKey(workspaceId) });
    },
    onError(_error, _change, before) {
      client.setQueryData(listKey(workspaceId), before);
      client.invalidateQueries({ queryKey: listKey(workspaceId) });
    },
  });
}

/** Of two cases with one id, the later stays. */
function inOrder(cases: readonly StoredCase[]): StoredCase[] {
  const byId = new Map(cases.map((item) => [item.id, item]));
  return [...byId.values()].sort((first, second) => (first.id < second.id ? -1 : 1));
}

function updateList(
  client: QueryClient,
  workspaceId: string,
  change: (cases: StoredCase[]) => StoredCase[],
): void {
  const queryKey = listKey(workspaceId);
  const cases = client.getQueryData<StoredCase[]>(queryKey);
  if (!cases) return;
  client.cancelQueries({ queryKey });
  client.setQueryData(queryKey, change(cases));
}

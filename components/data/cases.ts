import {
  type QueryClient,
  useMutation,
  useMutationState,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useCallback } from "react";
import type { ChangeCasesRequest } from "@/lib/contract/cases.ts";
import { type CaseIdentity, identityOf, labelAfter, withLabel } from "@/lib/tuning/cases/merge.ts";
import type { Case, StoredCase } from "@/lib/workspace/cases.ts";
import type { Merged } from "@/lib/workspace/merge.ts";
import { api } from "./api.ts";
import { saveMerging } from "./save.ts";
import { IN_ORDER } from "./workspaces.ts";

const writeKey = (workspaceId: string) => ["write-cases", workspaceId];
const listKey = (workspaceId: string) => ["cases", workspaceId];
const keptKey = (workspaceId: string) => ["kept-case", workspaceId];
const missesKey = (workspaceId: string) => ["unkept-misses", workspaceId];

const fetchCases = async (id: string, signal?: AbortSignal) =>
  (await api("GET", "/api/workspaces/{id}/cases", { params: { id }, signal })).cases;

type Write = ChangeCasesRequest & Partial<NewCases>;

/** The writes to a workspace's cases that the server has not answered yet, oldest first. */
export function usePendingWrites(workspaceId: string): Write[] {
  return useMutationState({
    filters: { mutationKey: writeKey(workspaceId), status: "pending" },
    select: ({ state }) => state.variables as Write,
  });
}

/** A workspace's cases, oldest first, with the pending writes laid over them. A refused one leaves no trace. */
export function useCases(workspaceId: string) {
  const pending = usePendingWrites(workspaceId);
  return useQuery({
    queryKey: listKey(workspaceId),
    queryFn: ({ signal }) => fetchCases(workspaceId, signal),
    select: useCallback((cases: StoredCase[]) => pending.reduce(withWrite, cases), [pending]),
    // Renaming a tool on another screen changes labels.
    staleTime: 0,
  });
}

/** Of the added cases, only those that return with their ids can be shown before the server answers. */
function withWrite(cases: StoredCase[], { label = [], remove, cases: added = [] }: Write): StoredCase[] {
  const labels = new Map(label.map((change) => [change.id, change]));
  const removed = new Set(remove);
  const restored = added.filter((item) => "id" in item);
  return (restored.length > 0 ? inOrder([...restored, ...cases]) : cases)
    .filter(({ id }) => !removed.has(id))
    .map((item) => {
      const change = labels.get(item.id);
      return change ? withLabel(item, change) : item;
    });
}

/** The stored case for this call, or `null`. It does not load the other cases. */
export function useKeptCase(
  workspaceId: string,
  { called, arguments: args, intent, reference }: CaseIdentity,
) {
  const call = { called, arguments: args, intent, reference };
  return useQuery({
    queryKey: [...keptKey(workspaceId), identityOf(call)],
    queryFn: async () =>
      (await api("POST", "/api/workspaces/{id}/cases/find", { params: { id: workspaceId }, body: call }))
        .case,
    staleTime: 0,
  });
}

/** The wrong names and invented values of the latest runs that are not cases yet. */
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
    mutationKey: writeKey(workspaceId),
    scope: IN_ORDER,
    mutationFn: (body: NewCases) =>
      api("POST", "/api/workspaces/{id}/cases", { params: { id: workspaceId }, body }),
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

/** Labels and removes cases. It resolves to the change that was saved, which leaves out a label lost to a conflict. */
export function useChangeCases(workspaceId: string) {
  const client = useQueryClient();
  const params = { id: workspaceId };

  async function send(body: ChangeCasesRequest): Promise<ChangeCasesRequest> {
    await api("PATCH", "/api/workspaces/{id}/cases", { params, body });
    return body;
  }

  async function rebase({ label = [], remove }: ChangeCasesRequest): Promise<Merged<ChangeCasesRequest>> {
    const latest = await fetchCases(workspaceId);
    updateList(client, workspaceId, () => latest);
    const byId = new Map(latest.map((item) => [item.id, item]));
    const merges = label.flatMap((change) => {
      const item = byId.get(change.id);
      if (!item) return [];
      const { mine, conflicts } = labelAfter(item, change);
      return { change: { ...change, expected: mine, base: item.expected }, conflicts };
    });
    const agreed = merges.filter(({ conflicts }) => conflicts.length === 0);
    return {
      mine: { label: merges.map(({ change }) => change), remove },
      theirs: { label: agreed.map(({ change }) => change), remove },
      conflicts: merges.flatMap(({ conflicts }) => conflicts),
    };
  }

  return useMutation({
    mutationKey: writeKey(workspaceId),
    scope: IN_ORDER,
    mutationFn: (change: ChangeCasesRequest) => saveMerging(change, send, rebase),
    onSuccess(saved) {
      updateList(client, workspaceId, (cases) => withWrite(cases, saved));
      if (saved.remove?.length) client.invalidateQueries({ queryKey: missesKey(workspaceId) });
      return client.invalidateQueries({ queryKey: keptKey(workspaceId) });
    },
    onError() {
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
  client.setQueryData(queryKey, change(cases));
  // A fetch that began before the write could bring the old list back.
  if (client.isFetching({ queryKey }) > 0) client.invalidateQueries({ queryKey });
}

import { skipToken, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { Batch, BatchListing, StartBatchInput } from "@/lib/contract/batches.ts";
import { api } from "../data/api.ts";
import { setUrlState } from "../data/use-url-state.ts";
import { IN_ORDER } from "../data/workspaces.ts";

export const batchPath = (id: string): string => `/batches/${encodeURIComponent(id)}`;

/** Shows a batch or, with none, the form for a new one. */
export function showBatch(view: "one" | "batch", id?: string): void {
  const forgotten = { row: null, figure: null, against: null, at: null };
  setUrlState({ ...forgotten, view: view === "batch" ? view : null, b: id }, "push");
}

export function useBatch(id: string | undefined) {
  return useQuery({
    queryKey: ["batch", id],
    queryFn: id ? () => api<Batch>("GET", batchPath(id)) : skipToken,
    staleTime: 0,
    // Each answer holds every cell, so a large batch is asked less often.
    refetchInterval: ({ state: { data } }) => data?.status === "running" && 300 + data.progress.total,
  });
}

export function useBatches(workspaceId: string) {
  const path = `/batches?${new URLSearchParams({ workspaceId })}`;
  return useQuery({
    queryKey: ["batch", "list", workspaceId],
    queryFn: async () => (await api<{ batches: BatchListing[] }>("GET", path)).batches,
    staleTime: 0,
    refetchInterval: ({ state: { data } }) =>
      data?.some(({ status }) => status === "running") === true && 2_000,
  });
}

export function useStartBatch(view: "one" | "batch") {
  const client = useQueryClient();
  return useMutation({
    scope: IN_ORDER,
    mutationFn: (request: StartBatchInput) => api<{ id: string }>("POST", "/batches", request),
    onSuccess({ id }) {
      showBatch(view, id);
      return client.invalidateQueries({ queryKey: ["batch", "list"] });
    },
  });
}

export function useSteerBatch<Body = void>(id: string, action: "cancel" | "resume") {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (body: Body) => api("POST", `${batchPath(id)}/${action}`, body),
    onSuccess: () => client.invalidateQueries({ queryKey: ["batch"] }),
  });
}

export function useDeleteBatch() {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (id: string) => api("DELETE", batchPath(id)),
    onSuccess: () => client.invalidateQueries({ queryKey: ["batch", "list"] }),
  });
}

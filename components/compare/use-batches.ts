import { skipToken, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { api, type BodyOf } from "../data/api.ts";
import { setUrlState } from "../data/use-url-state.ts";
import { IN_ORDER } from "../data/workspaces.ts";

/** Shows a batch or, with none, the form for a new one. */
export function showBatch(view: "one" | "batch", id?: string): void {
  const forgotten = { row: null, figure: null, against: null, at: null };
  setUrlState({ ...forgotten, view: view === "batch" ? view : null, b: id }, "push");
}

export function useBatch(id: string | undefined) {
  return useQuery({
    queryKey: ["batch", id],
    queryFn: id ? () => api("GET", "/api/batches/{id}", { params: { id } }) : skipToken,
    staleTime: 0,
    // Each answer holds every cell, so a large batch is asked less often.
    refetchInterval: ({ state: { data } }) => data?.status === "running" && 300 + data.progress.total,
  });
}

export function useBatches(workspaceId: string) {
  return useQuery({
    queryKey: ["batch", "list", workspaceId],
    queryFn: async () => (await api("GET", "/api/batches", { query: { workspaceId } })).batches,
    staleTime: 0,
    refetchInterval: ({ state: { data } }) =>
      data?.some(({ status }) => status === "running") === true && 2_000,
  });
}

export function useStartBatch(view: "one" | "batch") {
  const client = useQueryClient();
  return useMutation({
    scope: IN_ORDER,
    mutationFn: (body: BodyOf<"POST", "/api/batches">) => api("POST", "/api/batches", { body }),
    onSuccess({ id }) {
      showBatch(view, id);
      return client.invalidateQueries({ queryKey: ["batch", "list"] });
    },
  });
}

export function useCancelBatch(id: string) {
  return useBatchChange<void>(() => api("POST", "/api/batches/{id}/cancel", { params: { id } }));
}

export function useResumeBatch(id: string) {
  return useBatchChange((body: BodyOf<"POST", "/api/batches/{id}/resume">) =>
    api("POST", "/api/batches/{id}/resume", { params: { id }, body }),
  );
}

function useBatchChange<Input>(send: (input: Input) => Promise<unknown>) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: send,
    onSuccess: () => client.invalidateQueries({ queryKey: ["batch"] }),
  });
}

export function useDeleteBatch() {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (id: string) => api("DELETE", "/api/batches/{id}", { params: { id } }),
    onSuccess: () => client.invalidateQueries({ queryKey: ["batch", "list"] }),
  });
}

import { useIsFetching, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { getOrCreate } from "@/lib/base/collections.ts";
import { LIMITS } from "@/lib/base/limits.ts";
import { RecentCache } from "@/lib/base/recent-cache.ts";
import type { EmbedderChange, EmbedderState } from "@/lib/contract/embeddings.ts";
import { api } from "./api.ts";
import { typingPause } from "./typing-pause.ts";
import { workspaceKey } from "./workspaces.ts";

const POLL_MS = 500;
/** Few enough for progress to show, and for a typed message not to wait long behind them. */
const TEXTS_AT_ONCE = 100;

const embedderKey = (id: string) => ["embedder", id];
const vectorsKey = (id: string) => ["vectors", id];

/** Where a workspace's vectors come from. It follows a download, also one that a request for vectors has started. */
export function useEmbedder(id: string, { enabled = true, isAwaited = false } = {}) {
  const isAsked = useIsFetching({ queryKey: vectorsKey(id) }) > 0 || isAwaited;
  return useQuery({
    queryKey: embedderKey(id),
    queryFn: () => api("GET", "/api/workspaces/{id}/embedder", { params: { id } }),
    enabled,
    refetchInterval({ state: { data } }) {
      const status = data && !data.endpoint ? data.local.status : "ready";
      return status === "fetching" || (isAsked && status !== "ready") ? POLL_MS : false;
    },
  });
}

/** Starts or cancels the local model's download, or chooses an endpoint. */
export function useEmbedderAction(id: string) {
  const client = useQueryClient();
  const params = { id };
  return useMutation({
    // It may hold a key.
    gcTime: 0,
    mutationFn(action: "fetch" | "cancel" | EmbedderChange): Promise<EmbedderState> {
      if (action === "fetch") return api("POST", "/api/workspaces/{id}/embedder/download", { params });
      if (action === "cancel") return api("DELETE", "/api/workspaces/{id}/embedder/download", { params });
      return api("PATCH", "/api/workspaces/{id}/embedder", { params, body: action });
    },
    async onSuccess(state, action) {
      await client.cancelQueries({ queryKey: embedderKey(id) });
      client.setQueryData(embedderKey(id), state);
      if (action !== "cancel") client.resetQueries({ queryKey: vectorsKey(id) });
      if (typeof action === "object") await client.invalidateQueries({ queryKey: workspaceKey(id) });
    },
  });
}

/** By embedder. Each has room for a workspace's examples and its saved messages. */
const caches = new RecentCache<RecentCache<number[]>>(2);

/** The vectors of these texts, once all have one. Only texts that are new to this page are asked for. */
export function useVectors(id: string, texts: readonly string[], enabled: boolean) {
  const embedder = useEmbedder(id, { enabled });
  const state = embedder.data;
  const source = state && JSON.stringify([state.endpoint?.baseUrl, state.endpoint?.model]);
  const key = useMemo(() => JSON.stringify(enabled ? texts : []), [texts, enabled]);
  const [done, setDone] = useState(0);

  const { cache, found, missing } = useMemo(() => {
    const cache = source
      ? getOrCreate(caches, source, () => new RecentCache<number[]>(3 * LIMITS.examples))
      : undefined;
    const found = new Map<string, number[]>();
    const missing: string[] = [];
    for (const text of new Set<string>(JSON.parse(key))) {
      const vector = cache?.get(text);
      if (vector) found.set(text, vector);
      else missing.push(text);
    }
    return { cache, found, missing };
  }, [source, key]);

  // Asking would start a download again that has failed or was cancelled, which is for the user to do.
  const failure = state && !state.endpoint && state.local.status === "failed" ? state.local.error : undefined;
  const query = useQuery({
    queryKey: [...vectorsKey(id), source, key],
    enabled: enabled && cache !== undefined && missing.length > 0 && !failure,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    structuralSharing: false,
    async queryFn({ signal }) {
      setDone(0);
      await typingPause();
      const all = new Map(found);
      for (let from = 0; from < missing.length; from += TEXTS_AT_ONCE) {
        const some = missing.slice(from, from + TEXTS_AT_ONCE);
        const { vectors } = await api("POST", "/api/workspaces/{id}/embeddings", {
          params: { id },
          body: { texts: some },
          signal,
        });
        for (const [place, text] of some.entries()) {
          all.set(text, vectors[place] ?? []);
          cache?.set(text, vectors[place] ?? []);
        }
        setDone(from + some.length);
      }
      return all;
    },
  });

  const complete: ReadonlyMap<string, number[]> | undefined = missing.length === 0 ? found : query.data;
  const isWaiting = enabled && !complete;
  return {
    vectors: enabled ? complete : undefined,
    error: isWaiting ? (embedder.error ?? (failure ? new Error(failure) : query.error)) : null,
    /** How many of the `total` new texts have a vector. */
    done: Math.min(done, missing.length),
    total: missing.length,
  };
}

import {
  keepPreviousData,
  useInfiniteQuery,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useRouter, useSearchParams } from "next/navigation";
import type { RunImportReply } from "@/lib/contract/runs.ts";
import { api, type QueryOf } from "../data/api.ts";
import { hrefIn } from "../data/current-workspace.ts";

export const FILTER_KEYS = ["q", "status", "mode", "model", "gate", "name", "rejections", "batches"] as const;

export type RunListFilter = Pick<QueryOf<"GET", "/api/runs">, (typeof FILTER_KEYS)[number] | "workspaceId">;

const LIVE = { staleTime: 0, refetchInterval: 3_000, placeholderData: keepPreviousData };

/**
 * The filter that the URL holds, unchecked: the server refuses a wrong value. A call can have no name, which
 * the URL writes as a space.
 */
export function useUrlFilter(): RunListFilter {
  const search = useSearchParams();
  const given = FILTER_KEYS.flatMap((key) => (search.get(key) ? [[key, search.get(key)]] : []));
  const filter: RunListFilter = Object.fromEntries(given);
  return filter.name === " " ? { ...filter, name: "" } : filter;
}

export function useRunSearch(filter: RunListFilter) {
  return useInfiniteQuery({
    queryKey: ["runs", "pages", filter],
    queryFn: ({ pageParam, signal }) =>
      api("GET", "/api/runs", { query: { ...filter, before: pageParam }, signal }),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    ...LIVE,
  });
}

export function useCommonRejections({ name, ...filter }: RunListFilter) {
  return useQuery({
    queryKey: ["runs", "rejections", filter],
    queryFn: ({ signal }) => api("GET", "/api/run-search/rejections", { query: filter, signal }),
    ...LIVE,
    refetchInterval: 10_000,
  });
}

export function useModelsOfRuns() {
  return useQuery({
    queryKey: ["runs", "models"],
    queryFn: async () => (await api("GET", "/api/run-search/models")).models,
    staleTime: 0,
  });
}

/** Imports, and opens the first run that has a rejection; or the list, when there are several conversations. */
export function useOpenImported<Input>(workspaceId: string, send: (input: Input) => Promise<RunImportReply>) {
  const client = useQueryClient();
  const router = useRouter();
  return useMutation({
    mutationFn: send,
    onSuccess({ runs }) {
      client.invalidateQueries({ queryKey: ["runs"] });
      const shown = runs.find(({ rejections }) => rejections > 0) ?? runs[0];
      const isOne = runs.every(({ conversationId }) => conversationId === shown?.conversationId);
      router.push(hrefIn(workspaceId, isOne ? `/runs/${shown?.id}` : "/runs"));
    },
  });
}

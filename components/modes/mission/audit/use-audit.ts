import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { api, type QueryOf } from "../../../data/api.ts";

/** The filters that the URL can hold, under the API's names. */
export const FILTERS = [
  "q",
  "status",
  "outcome",
  "intent",
  "tool",
  "selector",
  "model",
  "injected",
  "since",
  "until",
] as const;

type AuditQuery = QueryOf<"GET", "/api/audit/summary">;

export type Filters = Pick<AuditQuery, (typeof FILTERS)[number]>;

const LIVE = { staleTime: 0, refetchInterval: 5_000, placeholderData: keepPreviousData };

/** The values are not checked here: the server refuses a wrong one, and says why. */
export function useFilters(): Filters {
  const params = useSearchParams();
  return Object.fromEntries(FILTERS.flatMap((key) => (params.get(key) ? [[key, params.get(key)]] : [])));
}

export function useAuditSummary(query: AuditQuery) {
  return useQuery({
    queryKey: ["audit-summary", query],
    queryFn: () => api("GET", "/api/audit/summary", { query }),
    ...LIVE,
  });
}

export function useAuditPages(query: AuditQuery) {
  return useInfiniteQuery({
    queryKey: ["audit", query],
    queryFn: ({ pageParam }) => api("GET", "/api/audit", { query: { ...query, before: pageParam } }),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    ...LIVE,
  });
}

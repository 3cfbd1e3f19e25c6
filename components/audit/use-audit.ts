import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import type { AuditPage, AuditSummary } from "@/lib/contract/mission.ts";
import { api } from "../data/api.ts";

/** The filters that the address can hold, under the API's names. */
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

export type Filters = Partial<Record<(typeof FILTERS)[number], string>>;

const LIVE = { staleTime: 0, refetchInterval: 5_000, placeholderData: keepPreviousData };

export function useFilters(): Filters {
  const params = useSearchParams();
  return Object.fromEntries(FILTERS.flatMap((key) => (params.get(key) ? [[key, params.get(key)]] : [])));
}

export function useAuditSummary(query: string) {
  return useQuery({
    queryKey: ["audit-summary", query],
    queryFn: () => api<AuditSummary>("GET", `/audit/summary?${query}`),
    ...LIVE,
  });
}

export function useAuditPages(query: string) {
  return useInfiniteQuery({
    queryKey: ["audit", query],
    queryFn: ({ pageParam }) => api<AuditPage>("GET", `/audit?${query}&before=${pageParam}`),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    ...LIVE,
  });
}

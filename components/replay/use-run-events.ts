import { queryOptions, useQuery } from "@tanstack/react-query";
import { hasEnded } from "@/lib/events/vocabulary.ts";
import { api } from "../data/api.ts";

/** A run with its events as they are stored. One that has not ended is asked for again until it has. */
export function runEventsQuery(id: string) {
  return queryOptions({
    queryKey: ["run-events", id],
    queryFn: () => api("GET", "/api/runs/{id}", { params: { id } }),
    refetchInterval: ({ state }) => (state.data && !hasEnded(state.data.status) ? 500 : false),
  });
}

export function useRunEvents(id: string) {
  return useQuery(runEventsQuery(id));
}

import { queryOptions, useQuery } from "@tanstack/react-query";
import { hasEnded } from "@/lib/events/vocabulary.ts";
import { fetchRunReply } from "../data/runs.ts";

/** A run with its events. One that has not ended is asked for again until it has. */
export function runEventsQuery(id: string) {
  return queryOptions({
    queryKey: ["run-events", id],
    queryFn: () => fetchRunReply(id),
    refetchInterval: ({ state }) => (state.data && !hasEnded(state.data.status) ? 500 : false),
  });
}

export function useRunEvents(id: string) {
  return useQuery(runEventsQuery(id));
}

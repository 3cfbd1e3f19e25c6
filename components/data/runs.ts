import { focusManager, skipToken, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState, useSyncExternalStore } from "react";
import { parseExact } from "@/lib/base/json/exact.ts";
import type { RunReply } from "@/lib/contract/replies.ts";
import { withChecks } from "@/lib/events/gate-states.ts";
import type { RunEvent } from "@/lib/events/schema.ts";
import { EMPTY_TIMELINE, reduceTimeline, type Timeline } from "@/lib/events/timeline.ts";
import { CODE_WAITS, hasEnded } from "@/lib/events/vocabulary.ts";
import { api, apiUrl } from "./api.ts";

/** A run with the events received so far: `seq` is the last event in its timeline. */
export type Run = Pick<
  RunReply,
  "id" | "conversationId" | "workspaceId" | "previousId" | "rerunOf" | "workspaceChanges"
> & {
  timeline: Timeline;
  seq: number;
};

const RECONNECT_MS = 1_000;
const keyOf = (id: string | undefined) => ["run", id];

/** To the server, a run waits while its code runs in a tab. To the person watching, that is running. */
function withEvent(timeline: Timeline, event: RunEvent): Timeline {
  const next = reduceTimeline(timeline, event);
  return CODE_WAITS.includes(event.type) ? { ...next, status: "running" } : next;
}

/** Ignores an event that is not the next in sequence: two views of one run each receive every event. */
function withNextEvent(run: Run, event: RunEvent): Run {
  return event.seq === run.seq + 1
    ? { ...run, seq: event.seq, timeline: withEvent(run.timeline, event) }
    : run;
}

export async function fetchRunReply(id: string): Promise<RunReply> {
  const reply = await api("GET", "/api/runs/{id}", { params: { id } });
  return { ...reply, events: withChecks(reply.events, reply.derivedChecks) };
}

async function fetchRun(id: string): Promise<Run> {
  const { conversationId, workspaceId, previousId, rerunOf, workspaceChanges, events } =
    await fetchRunReply(id);
  return {
    id,
    conversationId,
    workspaceId,
    previousId,
    rerunOf,
    workspaceChanges,
    timeline: events.reduce(withEvent, EMPTY_TIMELINE),
    seq: events.length,
  };
}

/** Events are only ever added, so a run is fetched once. `useFollowRun` keeps it current. */
export function useRun(id: string | undefined) {
  return useQuery({
    queryKey: keyOf(id),
    queryFn: id ? () => fetchRun(id) : skipToken,
    staleTime: Number.POSITIVE_INFINITY,
    structuralSharing: false,
  });
}

/** Streams a run's events into its query until it ends, and tells whether the connection is down. */
export function useFollowRun({ id, timeline }: Run): { isDisconnected: boolean } {
  const client = useQueryClient();
  const [isDisconnected, setDisconnected] = useState(false);
  // A browser has six connections to a server for all its tabs, so a hidden tab closes its stream.
  const isVisible = useSyncExternalStore(
    focusManager.subscribe,
    () => focusManager.isFocused(),
    () => true,
  );
  const isLive = isVisible && !hasEnded(timeline.status);

  useEffect(() => {
    if (!isLive) return undefined;
    let source: EventSource;
    let retry: ReturnType<typeof setTimeout>;
    // Events come in bursts, and thousands when a tab catches up, so the page is drawn once for all in a frame.
    const pending: RunEvent[] = [];
    const show = (): void => {
      const events = pending.splice(0);
      client.setQueryData<Run>(keyOf(id), (run) => run && events.reduce(withNextEvent, run));
    };
    const connect = (): void => {
      const after = client.getQueryData<Run>(keyOf(id))?.seq ?? 0;
      source = new EventSource(apiUrl("GET", "/api/runs/{id}/events", { params: { id }, query: { after } }));
      source.onopen = () => setDisconnected(false);
      source.onmessage = ({ data }) => {
        const event: RunEvent = parseExact(data);
        if (event.type === "run-ended") source.close();
        if (pending.push(event) === 1) requestAnimationFrame(show);
      };
      source.onerror = () => {
        source.close();
        setDisconnected(true);
        retry = setTimeout(connect, RECONNECT_MS);
      };
    };
    connect();
    return () => {
      source.close();
      clearTimeout(retry);
    };
  }, [client, id, isLive]);

  return { isDisconnected: isLive && isDisconnected };
}

export function useConversation(id: string | undefined) {
  return useQuery({
    queryKey: ["conversation", id],
    queryFn: id
      ? async () => (await api("GET", "/api/conversations/{id}", { params: { id } })).runs
      : skipToken,
  });
}

/** What the model was sent in a step. */
export function useModelRequest(runId: string, step: number, isSent: boolean) {
  return useQuery({
    queryKey: ["model-request", runId, step],
    queryFn: isSent
      ? () => api("GET", "/api/runs/{id}/steps/{step}/request", { params: { id: runId, step } })
      : skipToken,
    staleTime: Number.POSITIVE_INFINITY,
  });
}

/** The result arrives through the run's events. */
export function useStopRun() {
  return useMutation({ mutationFn: (id: string) => api("POST", "/api/runs/{id}/stop", { params: { id } }) });
}

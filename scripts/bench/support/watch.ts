import { EventSourceParserStream } from "eventsource-parser/stream";
import type { RunEvent } from "../../../lib/events/schema.ts";
import type { Server } from "./server.ts";

const PATIENCE_MS = 120_000;

export type Watched = { id: string; events: RunEvent[]; reconnections: number };

/**
 * Starts a run, and keeps every event that its stream delivers until the end. After each `hangUpEvery` events
 * it drops the connection, and resumes with `Last-Event-ID`.
 */
export async function watchRun(server: Server, request: object, hangUpEvery = Infinity): Promise<Watched> {
  const { id } = await server.api<{ id: string }>("/runs", request);
  const events: RunEvent[] = [];
  const signal = AbortSignal.timeout(PATIENCE_MS);
  let lastId = "";
  for (let reconnections = 0; ; reconnections++) {
    const headers = { "last-event-id": lastId };
    const { ok, body } = await fetch(`${server.url}/api/runs/${id}/events`, { headers, signal });
    if (!ok || !body) throw new Error(`The events of ${id} were refused`);
    const messages = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
    const reader = messages.getReader();
    do {
      const { value } = await reader.read();
      if (!value) return { id, events, reconnections };
      events.push(JSON.parse(value.data));
      lastId = value.id ?? lastId;
    } while (events.length % hangUpEvery !== 0);
    await reader.cancel();
  }
}

/** The same for a run that must succeed, or its time would say nothing. */
export async function completeRun(server: Server, request: object): Promise<RunEvent[]> {
  const { events } = await watchRun(server, request);
  const last = events.at(-1);
  if (last?.type === "run-ended" && last.status === "completed") return events;
  throw new Error(`A run did not complete: ${JSON.stringify(last)}`);
}

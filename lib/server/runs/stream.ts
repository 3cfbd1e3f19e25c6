import { stringifyExact } from "../../base/json/exact.ts";
import { EVENT_STREAM_HEADERS } from "../../dialects/event-stream.ts";
import { hasEnded } from "../../events/vocabulary.ts";
import { readEvents } from "../../store/event-rows.ts";
import { ApiError } from "../errors.ts";
import type { Services } from "../services.ts";
import { eventsOf, getRunSummary } from "./read.ts";

/** How soon events written by another server are noticed. */
const POLL_MS = 250;
const KEEP_ALIVE_MS = 15_000;

/** A run's events, as server-sent events. The stream closes when the run has ended. */
export async function streamRun(services: Services, id: string, request: Request): Promise<Response> {
  const resumeFrom =
    request.headers.get("last-event-id") || new URL(request.url).searchParams.get("after") || "0";
  if (!/^\d{1,9}$/.test(resumeFrom))
    throw new ApiError("invalid-request", "Last-Event-ID must be an event's `seq`.");
  await getRunSummary(services, id);

  const cancelled = new AbortController();
  const chunks = follow(services, id, Number(resumeFrom), cancelled.signal);
  const encoder = new TextEncoder();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (cancelled.signal.aborted) return;
      if (done) controller.close();
      else controller.enqueue(encoder.encode(value));
    },
    async cancel() {
      cancelled.abort();
      await chunks.return();
    },
  });
  return new Response(body, { headers: EVENT_STREAM_HEADERS });
}

async function* follow(
  services: Services,
  id: string,
  after: number,
  signal: AbortSignal,
): AsyncGenerator<string, void> {
  let seq = after;
  let sentAt = Date.now();
  const recording = services.recorder.find(id);
  yield "retry: 1000\n\n";
  while (!signal.aborted) {
    // Listening begins before the read, so that an event written in between is not waited for.
    const change = nextChange(services, id);
    const isOver = recording?.hasEnded ?? hasEnded((await getRunSummary(services, id)).status);
    const events = recording ? eventsOf(recording.run, seq) : await readEvents(services.db, id, seq);
    seq = events.at(-1)?.seq ?? seq;
    if (events.length > 0 || Date.now() - sentAt > KEEP_ALIVE_MS) {
      sentAt = Date.now();
      yield events.map((event) => `id: ${event.seq}\ndata: ${stringifyExact(event)}\n\n`).join("") ||
        ": waiting\n\n";
    }
    if (isOver || events.at(-1)?.type === "run-ended") return;
    await change;
  }
}

/** Resolves when this process adds to a run, or when it is time to ask the database again. */
export function nextChange({ keeper }: Services, id: string): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      unwatch();
      resolve();
    };
    const timer = setTimeout(finish, POLL_MS);
    const unwatch = keeper.watch(id, finish);
  });
}

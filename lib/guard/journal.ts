import type { NewEvent, TimedEvent } from "../events/schema.ts";
import { reduceTimeline, type Timeline } from "../events/timeline.ts";

/** Streamed text waits this long for more, so that a token does not cost a write. */
const DELTA_WINDOW_MS = 40;

/**
 * Keeps a run's timeline current and hands its events on in order, in batches. Once a write has failed,
 * nothing more is written and every `flush` rejects.
 */
export class Journal {
  private pending: TimedEvent[] = [];
  private written: Promise<void> = Promise.resolve();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    public timeline: Timeline,
    private readonly write: (events: TimedEvent[]) => Promise<void>,
  ) {}

  record(newEvent: NewEvent): void {
    const event = { ...newEvent, at: Date.now() };
    this.timeline = reduceTimeline(this.timeline, event);
    const last = this.pending.at(-1);
    if (last && isDelta(last) && isDelta(event) && last.type === event.type) last.text += event.text;
    else this.pending.push(event);
    // A failure is kept in `written`, where the next awaited flush finds it.
    this.timer ??= setTimeout(() => this.flush().catch(() => {}), DELTA_WINDOW_MS);
  }

  recordAll(events: readonly NewEvent[]): void {
    for (const event of events) this.record(event);
  }

  /** Resolves when everything recorded so far has been written. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const batch = this.pending;
    this.pending = [];
    if (batch.length > 0) this.written = this.written.then(() => this.write(batch));
    return this.written;
  }
}

function isDelta(event: TimedEvent): event is TimedEvent & { type: "text-delta" | "reasoning-delta" } {
  return event.type === "text-delta" || event.type === "reasoning-delta";
}

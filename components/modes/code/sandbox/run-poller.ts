import { EMPTY_TIMELINE, reduceTimeline, type Timeline } from "@/lib/events/timeline.ts";
import { CODE_WAITS } from "@/lib/events/vocabulary.ts";
import { api, hasCode } from "../../../data/api.ts";

const RETRY_MS = 1_000;

/** Polls a run's events for the tab that runs its code. Each poll also tells the server that the tab is open. */
export class RunPoller {
  timeline = EMPTY_TIMELINE;
  /** The run waits for its page, rather than for a model, a tool or a person. */
  isOurTurn = false;
  private seq = 0;
  private readonly changes = new EventTarget();
  private readonly left = new AbortController();

  constructor(readonly id: string) {}

  /** Resolves when the run has ended. */
  async follow(): Promise<void> {
    while (!this.timeline.end) {
      const { events } = await this.retrying((signal) =>
        api("POST", "/api/runs/{id}/code/attend", {
          params: { id: this.id },
          body: { after: this.seq },
          signal,
        }),
      );
      const last = events.at(-1);
      if (!last) continue;
      this.timeline = events.reduce(reduceTimeline, this.timeline);
      this.seq = last.seq;
      this.isOurTurn = CODE_WAITS.includes(last.type);
      this.changes.dispatchEvent(new Event("change"));
    }
  }

  /** Calls `read` after each change to the timeline, and resolves to its first truthy result. */
  async until<Value>(read: (timeline: Timeline) => Value | undefined | false): Promise<Value> {
    for (;;) {
      const value = !this.timeline.end && read(this.timeline);
      if (value) return value;
      await new Promise((resolve) => this.changes.addEventListener("change", resolve, { once: true }));
    }
  }

  /** Sends a request again for as long as the server is offline. That is safe: it takes no message twice. */
  async retrying<Reply>(send: (signal: AbortSignal) => Promise<Reply>): Promise<Reply> {
    for (;;) {
      try {
        return await send(this.left.signal);
      } catch (error) {
        if (!hasCode(error, "offline")) throw error;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  leave(): void {
    this.left.abort();
  }
}

import type { AttendReply } from "@/lib/contract/code.ts";
import { EMPTY_TIMELINE, reduceTimeline, type Timeline } from "@/lib/events/timeline.ts";
import { CODE_WAITS } from "@/lib/events/vocabulary.ts";
import { api, hasCode } from "../../../data/api.ts";

const RETRY_MS = 1_000;

/** Follows a run on behalf of the tab that runs its code, shown or not. Each poll is its sign of life. */
export class Attendance {
  timeline = EMPTY_TIMELINE;
  /** The run waits for its page, rather than for a model, a tool or a person. */
  isOurTurn = false;
  private seq = 0;
  private readonly changes = new EventTarget();
  private readonly left = new AbortController();

  constructor(private readonly id: string) {}

  /** Resolves when the run has ended. */
  async follow(): Promise<void> {
    while (!this.timeline.end) {
      const { events } = await this.request<AttendReply>("POST", "code/attend", { after: this.seq });
      const last = events.at(-1);
      if (!last) continue;
      this.timeline = events.reduce(reduceTimeline, this.timeline);
      this.seq = last.seq;
      this.isOurTurn = CODE_WAITS.includes(last.type);
      this.changes.dispatchEvent(new Event("change"));
    }
  }

  /** Resolves to the first reading that gives something. */
  async until<Value>(read: (timeline: Timeline) => Value | undefined | false): Promise<Value> {
    for (;;) {
      const value = !this.timeline.end && read(this.timeline);
      if (value) return value;
      await new Promise((resolve) => this.changes.addEventListener("change", resolve, { once: true }));
    }
  }

  /** Outlasts a server that is briefly away. The server takes no message twice. */
  async request<Reply>(method: "GET" | "POST", action: string, body?: unknown): Promise<Reply> {
    for (;;) {
      try {
        return await api<Reply>(
          method,
          `/runs/${encodeURIComponent(this.id)}/${action}`,
          body,
          this.left.signal,
        );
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

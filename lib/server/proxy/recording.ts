import type { Ending, TimedEvent } from "../../events/schema.ts";
import type { NewRun } from "../../store/runs.ts";

export type ApprovalAnswer = { approve: boolean; answerId?: string };

/** A proxied run, from its request until all of it is stored. Meanwhile it is read from here. */
export class Recording {
  readonly stopper = new AbortController();
  storedSnapshots = 0;
  unwrittenBytes = 0;
  unwrittenSince: number | undefined;
  /** Set while the keeper renews the lease of the run's row. */
  releaseLease: (() => void) | undefined;
  /** Set once a call has asked for approval. It tells whether the answer counted. */
  takeAnswer: ((approvalId: string, answer: ApprovalAnswer) => Promise<boolean>) | undefined;

  constructor(
    public run: NewRun,
    private readonly onChange: (bytes: number) => void,
  ) {}

  get hasEnded(): boolean {
    return this.run.events.at(-1)?.type === "run-ended";
  }

  add(events: readonly TimedEvent[]): void {
    if (this.hasEnded) return;
    this.run = { ...this.run, events: [...this.run.events, ...events] };
    this.onChange(sizeOf(events));
  }

  /** The last may come just after the run's end, before that is written. */
  keep(key: string, text: string): void {
    if (this.stopper.signal.aborted) return;
    this.run = { ...this.run, snapshots: new Map(this.run.snapshots).set(key, text) };
    this.onChange(text.length);
  }

  /** Ends the run from outside, and with it the request to the model. */
  end(ending: Ending): void {
    if (this.hasEnded) return;
    this.add([{ type: "run-ended", ...ending, at: Date.now() }]);
    this.stopper.abort();
  }
}

/** Near enough for the recorder's limit: what is long in an event is one of its own strings. */
export function sizeOf(events: readonly TimedEvent[]): number {
  let size = 0;
  for (const event of events)
    for (const value of Object.values(event)) size += typeof value === "string" ? value.length : 50;
  return size;
}

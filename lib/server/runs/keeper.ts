import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import type { Ending, TimedEvent } from "../../events/schema.ts";
import { appendEvents, type Lease, type Precondition } from "../../store/events.ts";
import { lapsedRuns, openAmong, renewLeases } from "../../store/leases.ts";
import type { Store } from "../../store/tables.ts";
import { isUnavailable } from "../../store/unavailable.ts";
import type { SharedClock } from "../clock.ts";
import { abandonedRuns } from "../python/deadline.ts";
import { repeat } from "./repeat.ts";

const HEARTBEAT_MS = 1_000;
const LEASE_MS = 10_000;

export const STOPPED: Ending = { status: "stopped", reason: "stopped" };

export const INTERRUPTED: Ending = {
  status: "interrupted",
  reason: "interrupted",
  message: "The server stopped during this run. Everything up to that point was kept.",
};

const CUT_OFF: Ending = {
  ...INTERRUPTED,
  message: "The server lost its database during this run. Everything up to that point was kept.",
};

export const BROKEN: Ending = {
  status: "failed",
  reason: "internal-error",
  message: "The server met an error during this run. Its log has the details.",
};

type Work = (signal: AbortSignal, write: (events: TimedEvent[]) => Promise<void>) => Promise<void>;

/** Holds the runs that this process is working on, and ends those that no process holds any longer. */
export class RunKeeper {
  /** The keys typed for runs that have not ended, by run. They exist only here, in memory. */
  readonly keys = new Map<string, string>();
  private readonly owner = randomUUID();
  private readonly held = new Map<string, AbortController>();
  private readonly changes = new EventEmitter().setMaxListeners(0);
  /** Apart, so that waiting for a row of another server's never costs this one its leases. */
  private readonly chores = [
    repeat(() => this.renew().catch((error) => this.failed(error)), HEARTBEAT_MS),
    repeat(() => this.reap().catch((error) => this.failed(error)), HEARTBEAT_MS),
  ];
  private isCutOff = false;
  private reapsFrom = 0;

  constructor(
    private readonly store: Store,
    private readonly clock: SharedClock,
  ) {}

  lease(): Lease {
    return { owner: this.owner, until: this.clock.now() + LEASE_MS };
  }

  async append(runId: string, events: TimedEvent[], when: Precondition): Promise<boolean> {
    if (!(await appendEvents(this.store.db, runId, events, when))) return false;
    if (events.at(-1)?.type === "run-ended") this.keys.delete(runId);
    this.announce(runId);
    return true;
  }

  announce(runId: string): void {
    this.changes.emit(runId);
  }

  /** Calls back when this process adds events to a run. Another server's are found only by asking again. */
  watch(runId: string, listener: () => void): () => void {
    this.changes.on(runId, listener);
    return () => this.changes.off(runId, listener);
  }

  /** Works on a run whose lease has just been taken, in the background. */
  hold(runId: string, work: Work): void {
    const controller = new AbortController();
    const { signal } = controller;
    this.held.set(runId, controller);
    const write = async (events: TimedEvent[]): Promise<void> => {
      signal.throwIfAborted();
      if (await this.append(runId, events, { heldBy: this.owner })) return;
      controller.abort();
      signal.throwIfAborted();
    };
    work(signal, write)
      .catch(async (error) => {
        if (signal.aborted) return;
        report(error);
        await this.end(runId, isUnavailable(error) ? CUT_OFF : BROKEN, { heldBy: this.owner });
      })
      .catch(report)
      .finally(() => this.held.get(runId) === controller && this.held.delete(runId));
  }

  /** Renews the lease of a run that is written by other means, until the function returned is called. */
  keepLease(runId: string, onLost: () => void): () => void {
    const controller = new AbortController();
    controller.signal.addEventListener("abort", onLost);
    this.held.set(runId, controller);
    return () => this.held.delete(runId);
  }

  /** Ends a run from outside its loop, if it has not ended already. */
  async end(runId: string, ending: Ending, when: Precondition): Promise<void> {
    const hasEnded = await this.append(runId, [{ type: "run-ended", ...ending, at: Date.now() }], when);
    if (hasEnded) this.held.get(runId)?.abort();
  }

  /** Renews this process's leases, lets go of runs that were ended elsewhere, and interrupts abandoned ones. */
  async beat(): Promise<void> {
    await this.renew();
    await this.reap();
  }

  async close(): Promise<void> {
    await Promise.all(this.chores.map((stop) => stop()));
    for (const runId of [...this.held.keys()]) await this.end(runId, INTERRUPTED, { heldBy: this.owner });
  }

  private async renew(): Promise<void> {
    const held = [...this.held];
    const renewed = await renewLeases(this.store.heartbeatDb, [...this.held.keys()], this.lease());
    for (const [runId, controller] of held) if (!renewed.has(runId)) controller.abort();
    // A run that another server ended must not leave its key here.
    const keyed = [...this.keys.keys()];
    const open = await openAmong(this.store.heartbeatDb, keyed);
    for (const runId of keyed) if (!open.has(runId)) this.keys.delete(runId);
  }

  private async reap(): Promise<void> {
    const now = this.clock.now();
    const lapsed = await lapsedRuns(this.store.db, now, this.owner);
    if (this.isCutOff) {
      console.error("The database answers again.");
      this.isCutOff = false;
      // Nobody could renew a lease meanwhile, so every holder gets time to.
      this.reapsFrom = this.clock.now() + LEASE_MS;
    }
    if (now < this.reapsFrom) return;
    for (const runId of lapsed.filter((id) => !this.held.has(id)))
      await this.end(runId, INTERRUPTED, { lapsedBy: now });
    for (const [runId, ending] of await abandonedRuns(this.store.db, now)) {
      const events = ending.map((event) => ({ ...event, at: Date.now() }));
      await this.append(runId, events, { lapsedBy: now });
    }
  }

  private failed(error: unknown): void {
    if (!isUnavailable(error)) report(error);
    else if (!this.isCutOff) {
      console.error(`The database does not answer: ${error.message}`);
      this.isCutOff = true;
    }
  }
}

function report(error: unknown): void {
  console.error("A run could not be carried on:", isUnavailable(error) ? error.message : error);
}

import { setImmediate } from "node:timers/promises";
import type { RecordingCounts } from "../../contract/proxy.ts";
import type { RecordedRun } from "../../store/recorded-runs.ts";
import type { NewRun } from "../../store/runs.ts";
import { isUnavailable } from "../../store/unavailable.ts";
import { INTERRUPTED, type RunKeeper, STOPPED } from "../runs/keeper.ts";
import { withTimeout } from "../with-timeout.ts";
import { Recording, sizeOf } from "./recording.ts";
import type { RunWriter } from "./run-writer.ts";

/** While this much waits for the database, a new request is not recorded. One that has begun is always finished. */
export const QUEUE_LIMITS = { bytes: 64 * 1024 * 1024, runs: 5_000 };

/** What one transaction takes. SQLite writes without yielding, so it must be brief. */
const BATCH = { bytes: 1024 * 1024, runs: 25 };
/** A change waits this long for others, so that a quick request costs one write. */
const GATHER_MS = 100;
const RETRY_MS = 250;
/** A change that has waited longer shows that the database is in trouble. */
const PATIENCE_MS = 500;

/** Writes proxied runs to the database behind the agents' backs, oldest first. No request waits for it. */
export class Recorder {
  private readonly queue = new Map<string, Recording>();
  private readonly missed = { lost: 0, unreadable: 0 };
  private bytes = 0;
  private timer: NodeJS.Timeout | undefined;
  private writing: Promise<void> | undefined;
  private hasFailed = false;
  private isClosed = false;

  constructor(
    private readonly writer: RunWriter,
    private readonly keeper: RunKeeper,
  ) {}

  /** `requestBytes` is the size of the request that comes next. A run that finds no room is only counted. */
  begin(run: NewRun, requestBytes: number): Recording {
    const recording: Recording = new Recording(run, (bytes) => this.changed(recording, bytes));
    const bytes = sizeOf(run.events);
    const hasRoom = this.queue.size < QUEUE_LIMITS.runs && this.bytes + requestBytes <= QUEUE_LIMITS.bytes;
    if (hasRoom && !this.isClosed) this.queue.set(run.id, recording);
    else this.missed.lost++;
    this.changed(recording, bytes);
    return recording;
  }

  countUnreadable(): void {
    this.missed.unreadable++;
  }

  counts(): RecordingCounts {
    const late = this.hasFailed ? Number.POSITIVE_INFINITY : performance.now() - PATIENCE_MS;
    const waiting = this.unwritten().filter(({ unwrittenSince = late }) => unwrittenSince <= late).length;
    return { waiting, ...this.missed };
  }

  find(runId: string): Recording | undefined {
    return this.queue.get(runId);
  }

  /** The workspace's newest run here that has a snapshot of this key. */
  latestWith(workspaceId: string, key: string): Recording | undefined {
    return [...this.queue.values()].findLast(
      ({ run }) => run.workspaceId === workspaceId && run.snapshots.has(key),
    );
  }

  findByConversation(id: string): Recording | undefined {
    return [...this.queue.values()].find(({ run }) => run.conversationId === id);
  }

  /** The ids of a workspace's runs that wait for an approval here, whether or not the database knows it yet. */
  waitingIn(workspaceId: string): string[] {
    return [...this.queue.values()]
      .filter(
        ({ run }) => run.workspaceId === workspaceId && run.events.at(-1)?.type === "approval-requested",
      )
      .map(({ run }) => run.id);
  }

  /** Waits until the database has all that was recorded so far, unless the database is in trouble. */
  async catchUp(): Promise<void> {
    if (this.unwritten().length > 0 && this.counts().waiting === 0)
      await withTimeout(PATIENCE_MS, this.flushAll());
  }

  async close(): Promise<void> {
    this.isClosed = true;
    // An observed reply is judged just after its agent has got it.
    await setImmediate();
    for (const recording of this.queue.values()) recording.end(INTERRUPTED);
    await this.flushAll();
    this.writer.close();
    const lost = this.unwritten().length;
    if (lost > 0)
      console.error(`Proxied requests that could not be stored before the server stopped: ${lost}.`);
    for (const recording of this.queue.values()) this.remove(recording);
  }

  private unwritten(): Recording[] {
    return [...this.queue.values()].filter(({ unwrittenSince }) => unwrittenSince !== undefined);
  }

  private changed(recording: Recording, bytes: number): void {
    if (!this.queue.has(recording.run.id)) return;
    this.bytes += bytes;
    recording.unwrittenBytes += bytes;
    recording.unwrittenSince ??= performance.now();
    this.keeper.announce(recording.run.id);
    this.schedule();
  }

  private schedule(): void {
    if (this.isClosed || this.writing) return;
    this.timer ??= setTimeout(() => this.flush(), this.hasFailed ? RETRY_MS : GATHER_MS).unref();
  }

  /** A flush that is under way may have begun before the latest change. */
  private async flushAll(): Promise<void> {
    await this.writing;
    await this.flush();
  }

  private flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.writing ??= this.writeAll().then(() => {
      this.writing = undefined;
      if (this.unwritten().length > 0) this.schedule();
    });
    return this.writing;
  }

  private async writeAll(): Promise<void> {
    try {
      for (const due = this.unwritten(); due.length > 0; await setImmediate()) {
        await this.write(due.splice(0, this.hasFailed ? 1 : batchSize(due)));
        this.hasFailed = false;
      }
    } catch (error) {
      if (!this.hasFailed)
        console.error(`Proxied requests wait for the database: ${(error as Error).message}`);
      this.hasFailed = true;
    }
  }

  /** @throws {DatabaseUnavailable} */
  private async write(batch: readonly Recording[]): Promise<void> {
    const [startedAt, lease] = [performance.now(), this.keeper.lease()];
    const taken = batch.map((recording) => ({
      recording,
      run: recording.run,
      bytes: recording.unwrittenBytes,
    }));
    const runs = batch.map(({ run, storedSnapshots }): RecordedRun => ({ ...run, lease, storedSnapshots }));
    const ended = await this.writer.save(runs).catch(async (error) => {
      if (isUnavailable(error)) throw error;
      // A run that the database refuses must not hold up the others.
      if (batch.length === 1) console.error("A proxied request could not be stored:", error);
      for (const recording of batch)
        await (batch.length === 1 ? this.lose(recording) : this.write([recording]));
    });
    if (!ended) return;
    for (const { recording, run, bytes } of taken) {
      this.bytes -= bytes;
      recording.unwrittenBytes -= bytes;
      recording.unwrittenSince = recording.run === run ? undefined : startedAt;
      recording.storedSnapshots = run.snapshots.size;
      const fate = ended.get(run.id);
      if (fate === "stopped") recording.end(STOPPED);
      // Another server took this one for dead. The agent's request goes on, unless it waits for an approval.
      if (fate === "interrupted") this.lose(recording);
      else if (fate || (recording.hasEnded && recording.run === run)) this.remove(recording);
      else recording.releaseLease ??= this.keeper.keepLease(run.id, () => this.changed(recording, 0));
    }
  }

  /** If a part of the run is stored, its lease now lapses, and the keeper ends it. */
  private lose(recording: Recording): void {
    this.missed.lost++;
    this.remove(recording);
  }

  private remove(recording: Recording): void {
    this.queue.delete(recording.run.id);
    this.bytes -= recording.unwrittenBytes;
    recording.releaseLease?.();
  }
}

function batchSize(due: readonly Recording[]): number {
  let [size, bytes] = [0, 0];
  while (size < BATCH.runs && bytes < BATCH.bytes) bytes += due[size++]?.unwrittenBytes ?? 0;
  return size;
}

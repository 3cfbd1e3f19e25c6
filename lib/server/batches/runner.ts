import type { BatchState } from "../../contract/batches.ts";
import { pauseBatch, renewKeys, runningBatches } from "../../store/batches.ts";
import { isUnavailable } from "../../store/unavailable.ts";
import { isApiError } from "../errors.ts";
import type { Batches, BatchKeys, Services } from "../services.ts";
import type { Job } from "./job.ts";

const ROUND_MS = 1_000;
const KEYS_MS = 10_000;

const KEY_LOST =
  "The server that held this batch's key has stopped, and a key is never stored. Send it again.";
const BROKEN = "The server met an error in this batch. Its log has the details.";

export const keysUntil = ({ clock }: Services): number => clock.now() + KEYS_MS;

/** Takes every running batch forward, in rounds. All progress is in the database, so any server may join in. */
export class BatchRunner implements Batches {
  /** API keys by batch id. They are never stored, and are dropped when their batch stops running. */
  private readonly keys = new Map<string, BatchKeys>();
  private readonly jobs = new Map<string, Job>();
  private readonly heartbeat = setInterval(() => this.wake(), ROUND_MS).unref();
  private queue: Promise<unknown> = Promise.resolve();
  private due: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(private readonly services: () => Services) {}

  /** Asks for a round soon. The timer lets requests in between rounds. */
  wake(): void {
    if (this.isClosed) return;
    this.due ??= setTimeout(() => {
      this.enqueue(() => {
        this.due = undefined;
        return this.round();
      }).catch(report);
    });
  }

  /** Runs `write`, which marks a batch as running, between rounds. No round then sees the batch without its keys. */
  async takeUp(id: string, keys: BatchKeys, write: () => Promise<void>): Promise<void> {
    await this.enqueue(async () => {
      await write();
      if (keys.some(Boolean)) this.keys.set(id, keys);
    });
    this.wake();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.heartbeat);
    clearTimeout(this.due);
    await this.queue;
    for (const job of this.jobs.values()) job.unwatchAll();
    for (const id of this.keys.keys()) await pauseBatch(this.services().db, id, KEY_LOST);
  }

  private enqueue(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work);
    // A failure goes to the caller, and must not fail the work that is queued next.
    this.queue = Promise.allSettled([done]);
    return done;
  }

  private async round(): Promise<void> {
    const { db } = this.services();
    const running = await runningBatches(db);
    for (const id of new Set([...this.jobs.keys(), ...this.keys.keys()])) {
      if (running.some((batch) => batch.id === id)) continue;
      this.jobs.get(id)?.unwatchAll();
      this.jobs.delete(id);
      this.keys.delete(id);
    }
    for (const batch of running) {
      await this.advance(batch).catch((error) => {
        // The batch goes on when the database is back.
        if (isUnavailable(error)) throw error;
        if (!isApiError(error)) report(error);
        return pauseBatch(db, batch.id, isApiError(error) ? error.message : BROKEN);
      });
    }
  }

  private async advance(batch: BatchState): Promise<void> {
    const services = this.services();
    const { id } = batch;
    // Loaded late, so that a server with no batch to run starts without the providers' code.
    const job = this.jobs.get(id) ?? (await (await import("./job.ts")).openJob(services, batch));
    if (!job) return;
    this.jobs.set(id, job);
    const keys = this.keys.get(id);
    if (keys) await renewKeys(services.db, id, keysUntil(services));
    else if (job.needsKeys) return pauseBatch(services.db, id, KEY_LOST, services.clock.now());
    await job.advance(keys ?? []);
  }
}

function report(error: unknown): void {
  // A database outage is already logged, once, by the run keeper.
  if (!isUnavailable(error)) console.error("A batch could not be carried on:", error);
}

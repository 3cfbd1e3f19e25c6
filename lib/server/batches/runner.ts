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
  /** By batch. They exist only here, in memory, and only while their batch runs. */
  private readonly keys = new Map<string, BatchKeys>();
  private readonly jobs = new Map<string, Job>();
  private readonly heartbeat = setInterval(() => this.wake(), ROUND_MS).unref();
  private turns: Promise<unknown> = Promise.resolve();
  private due: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(private readonly services: () => Services) {}

  /** Asks for a round soon. The timer lets requests in between rounds. */
  wake(): void {
    if (this.isClosed) return;
    this.due ??= setTimeout(() => {
      this.inTurn(() => {
        this.due = undefined;
        return this.round();
      }).catch(report);
    });
  }

  /** Makes a write that sets a batch running, between rounds, so that none sees it without its keys. */
  async takeUp(id: string, keys: BatchKeys, write: () => Promise<void>): Promise<void> {
    await this.inTurn(async () => {
      await write();
      if (keys.some(Boolean)) this.keys.set(id, keys);
    });
    this.wake();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.heartbeat);
    clearTimeout(this.due);
    await this.turns;
    for (const job of this.jobs.values()) job.unwatchAll();
    for (const id of this.keys.keys()) await pauseBatch(this.services().db, id, KEY_LOST);
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.turns.then(work);
    // The caller hears of a failure. The next in line need not.
    this.turns = Promise.allSettled([done]);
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
  // The keeper of runs logs an outage, once.
  if (!isUnavailable(error)) console.error("A batch could not be carried on:", error);
}

import type { Selectable } from "kysely";
import { parseExact, stringifyExact } from "../base/json/exact.ts";
import { clip } from "../base/text.ts";
import type { Plan } from "../compare/plan.ts";
import type { BatchHeading, BatchListing, BatchState } from "../contract/batches.ts";
import type { RunConfig } from "../workspace/schema.ts";
import type { Database, Tables } from "./tables.ts";
import { inTransaction } from "./transaction.ts";

type NewBatch = {
  id: string;
  workspaceId: string;
  plan: Plan;
  config: RunConfig;
  keysUntil: number | null;
};

export const UNCLAIMED = {
  state: "pending",
  claim: null,
  claimed_until: null,
  run_id: null,
  score: null,
} as const;

const MOST_LISTED = 100;

export function insertBatch(db: Database, batch: NewBatch): Promise<void> {
  const { id, plan } = batch;
  const heading: BatchHeading = {
    title: clip(plan.prompts[0]?.prompt ?? "", 200),
    promptCount: plan.prompts.length,
    columns: plan.columns.map(({ label, model }) => ({ label, model })),
    faults: [...new Set(plan.faults.map(({ kind }) => kind))].map((kind) => ({ kind })),
  };
  return inTransaction(db, async (transaction) => {
    await transaction
      .insertInto("batches")
      .values({
        id,
        workspace_id: batch.workspaceId,
        status: "running",
        keys_until: batch.keysUntil,
        created_at: Date.now(),
        heading: JSON.stringify(heading),
      })
      .execute();
    await transaction
      .insertInto("batch_plans")
      .values({ batch_id: id, plan: stringifyExact(plan), config: stringifyExact(batch.config) })
      .execute();
    const cells = Array.from({ length: plan.prompts.length * plan.columns.length }, (_, position) => ({
      batch_id: id,
      position,
      state: "pending" as const,
    }));
    await transaction.insertInto("batch_cells").values(cells).execute();
  });
}

export async function findBatch(db: Database, id: string): Promise<BatchState | undefined> {
  const row = await db.selectFrom("batches").selectAll().where("id", "=", id).executeTakeFirst();
  return row && stateOf(row);
}

/** The plan, or the workspace as it was when the batch began. */
export async function readBatchPart<Part extends "plan" | "config">(
  db: Database,
  id: string,
  part: Part,
): Promise<NewBatch[Part] | undefined> {
  const row = await db
    .selectFrom("batch_plans")
    .select(({ ref }) => ref<"plan" | "config">(part).as("value"))
    .where("batch_id", "=", id)
    .executeTakeFirst();
  return row && parseExact(row.value);
}

/** The latest ones, newest first. */
export async function listBatches(db: Database, workspaceId: string): Promise<BatchListing[]> {
  const rows = await db
    .selectFrom("batches")
    .selectAll()
    .where("workspace_id", "=", workspaceId)
    .orderBy("id", "desc")
    .limit(MOST_LISTED)
    .execute();
  return rows.map((row) => ({ ...stateOf(row), ...(JSON.parse(row.heading) as BatchHeading) }));
}

export async function runningBatches(db: Database): Promise<BatchState[]> {
  const rows = await db
    .selectFrom("batches")
    .selectAll()
    .where("status", "=", "running")
    .orderBy("id")
    .execute();
  return rows.map(stateOf);
}

const whileRunning = (db: Database, id: string) =>
  db.updateTable("batches").where("id", "=", id).where("status", "=", "running");

export async function renewKeys(db: Database, id: string, until: number): Promise<void> {
  await whileRunning(db, id).set({ keys_until: until }).execute();
}

/** With `keysLapsedBy`, only if no server has vouched for the batch's keys up to that time. */
export async function pauseBatch(
  db: Database,
  id: string,
  why: string,
  keysLapsedBy?: number,
): Promise<void> {
  const update = whileRunning(db, id).set({ status: "paused", paused_because: JSON.stringify(why) });
  await (keysLapsedBy === undefined ? update : update.where("keys_until", "<", keysLapsedBy)).execute();
}

export async function markCancelled(db: Database, id: string): Promise<void> {
  await db
    .updateTable("batches")
    .set({ status: "cancelled", paused_because: null })
    .where("id", "=", id)
    .where("status", "in", ["running", "paused"])
    .execute();
}

/**
 * Does the work while nobody else changes a running batch or claims its cells, and gives `undefined` when it is
 * not running. A write that changes nothing takes the lock in SQLite and in PostgreSQL alike.
 */
export function withRunningBatch<Result>(
  db: Database,
  id: string,
  work: (transaction: Database) => Promise<Result>,
): Promise<Result | undefined> {
  return inTransaction(db, async (transaction) => {
    const locked = await whileRunning(transaction, id).set({ status: "running" }).executeTakeFirstOrThrow();
    return locked.numUpdatedRows > 0n ? work(transaction) : undefined;
  });
}

export async function completeIfDone(db: Database, id: string): Promise<void> {
  await withRunningBatch(db, id, async (transaction) => {
    const open = await transaction
      .selectFrom("batch_cells")
      .select("position")
      .where("batch_id", "=", id)
      .where("state", "in", ["pending", "claimed"])
      .limit(1)
      .executeTakeFirst();
    if (!open) await whileRunning(transaction, id).set({ status: "completed" }).execute();
  });
}

/** Sets a batch going again, on every cell that has no score which counts. */
export function reopenBatch(db: Database, id: string, keysUntil: number | null): Promise<void> {
  return inTransaction(db, async (transaction) => {
    await transaction
      .updateTable("batches")
      .set({ status: "running", paused_because: null, keys_until: keysUntil })
      .where("id", "=", id)
      .execute();
    await transaction
      .updateTable("batch_cells")
      .set(UNCLAIMED)
      .where("batch_id", "=", id)
      .where("state", "=", "apart")
      .execute();
  });
}

export async function removeBatch(db: Database, id: string): Promise<void> {
  await db.deleteFrom("batches").where("id", "=", id).execute();
}

function stateOf(row: Selectable<Tables["batches"]>): BatchState {
  return {
    id: row.id,
    workspaceId: row.workspace_id,
    status: row.status,
    pausedBecause: JSON.parse(row.paused_because ?? "null"),
    createdAt: row.created_at,
  };
}

import { randomUUID } from "node:crypto";
import type { RunScore } from "../compare/score-run.ts";
import type { Cell } from "../contract/batches.ts";
import type { RunStatus } from "../events/vocabulary.ts";
import { UNCLAIMED, withRunningBatch } from "./batches.ts";
import type { Database } from "./tables.ts";

/** The right to run one cell. Every later write to the cell names it, so a claim that was lost changes nothing. */
export type Claim = { batchId: string; position: number; token: string };

export type ClaimedCell = Claim & { until: number; runId: string | null; runStatus: RunStatus | null };

/** Time enough to start a run, whose own lease then takes over. */
const CLAIM_MS = 10_000;

/** Claims the next cell of a running batch, unless `concurrency` of them are claimed, by any server. */
export function claimCell(
  db: Database,
  batchId: string,
  concurrency: number,
  now: number,
): Promise<Claim | undefined> {
  return withRunningBatch(db, batchId, async (transaction) => {
    const cells = transaction.selectFrom("batch_cells").select("position").where("batch_id", "=", batchId);
    if ((await cells.where("state", "=", "claimed").execute()).length >= concurrency) return undefined;
    const next = await cells.where("state", "=", "pending").orderBy("position").limit(1).executeTakeFirst();
    if (!next) return undefined;
    const token = randomUUID();
    await transaction
      .updateTable("batch_cells")
      .set({ state: "claimed", claim: token, claimed_until: now + CLAIM_MS })
      .where("batch_id", "=", batchId)
      .where("position", "=", next.position)
      .execute();
    return { batchId, position: next.position, token };
  });
}

const underClaim = (db: Database, { batchId, position, token }: Claim) =>
  db
    .updateTable("batch_cells")
    .where("batch_id", "=", batchId)
    .where("position", "=", position)
    .where("claim", "=", token);

/** Tells whether the claim still held, and the batch was still running. */
export async function attachRun(db: Database, claim: Claim, runId: string): Promise<boolean> {
  const attached = await withRunningBatch(db, claim.batchId, (transaction) =>
    underClaim(transaction, claim).set({ run_id: runId }).returning("position").executeTakeFirst(),
  );
  return attached !== undefined;
}

/** Puts a cell back in line, unless it has got another run than the one that the caller saw. */
export async function releaseCell(db: Database, claim: Claim, runId: string | null): Promise<void> {
  await underClaim(db, claim)
    .where("run_id", runId === null ? "is" : "=", runId)
    .set(UNCLAIMED)
    .execute();
}

export async function scoreCell(db: Database, claim: Claim, score: RunScore): Promise<void> {
  await underClaim(db, claim)
    .set({ state: score.apart ? "apart" : "scored", claim: null, score: JSON.stringify(score) })
    .execute();
}

export async function claimedCells(db: Database, batchId: string): Promise<ClaimedCell[]> {
  const rows = await db
    .selectFrom("batch_cells")
    .leftJoin("runs", "runs.id", "batch_cells.run_id")
    .select(["position", "claim", "claimed_until", "run_id", "runs.status"])
    .where("batch_id", "=", batchId)
    .where("state", "=", "claimed")
    .execute();
  return rows.map((row) => ({
    batchId,
    position: row.position,
    token: row.claim ?? "",
    until: row.claimed_until ?? 0,
    runId: row.run_id,
    runStatus: row.status,
  }));
}

/** In order of position. */
export async function readCells(db: Database, batchId: string): Promise<Cell[]> {
  const rows = await db
    .selectFrom("batch_cells")
    .select(["run_id", "score"])
    .where("batch_id", "=", batchId)
    .orderBy("position")
    .execute();
  return rows.map(({ run_id, score }) => ({ runId: run_id, score: JSON.parse(score ?? "null") }));
}

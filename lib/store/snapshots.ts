import { createHash } from "node:crypto";
import type { ModelRequest } from "../events/model.ts";
import { joinRequest, type RequestRest, type RequestTools, splitRequest } from "../events/request-parts.ts";
import type { Database } from "./tables.ts";
import { inTransaction } from "./transaction.ts";

const SMALL = 4_000;

/** Keeps a value for a run under a key. Equal values are stored once, however many runs hold them. */
export async function keepSnapshot(db: Database, runId: string, key: string, value: unknown): Promise<void> {
  const text = JSON.stringify(value);
  const hash = createHash("sha256").update(text).digest("base64url");
  await inTransaction(db, async (transaction) => {
    // A catalog is nearly always there already, and asking costs less than sending it.
    const isKept =
      text.length > SMALL &&
      (await transaction.selectFrom("snapshots").select("hash").where("hash", "=", hash).executeTakeFirst());
    if (!isKept) {
      await transaction
        .insertInto("snapshots")
        .values({ hash, value: text })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    await transaction
      .insertInto("run_snapshots")
      .values({ run_id: runId, key, hash })
      .onConflict((conflict) => conflict.columns(["run_id", "key"]).doUpdateSet({ hash }))
      .execute();
  });
}

export async function snapshotHash(db: Database, runId: string, key: string): Promise<string | undefined> {
  const row = await db
    .selectFrom("run_snapshots")
    .select("hash")
    .where("run_id", "=", runId)
    .where("key", "=", key)
    .executeTakeFirst();
  return row?.hash;
}

export async function readSnapshot<Value>(
  db: Database,
  runId: string,
  key: string,
): Promise<Value | undefined> {
  const row = await db
    .selectFrom("run_snapshots")
    .innerJoin("snapshots", "snapshots.hash", "run_snapshots.hash")
    .select("value")
    .where("run_id", "=", runId)
    .where("key", "=", key)
    .executeTakeFirst();
  return row && JSON.parse(row.value);
}

export async function keepRequest(
  db: Database,
  runId: string,
  step: number,
  request: ModelRequest,
): Promise<void> {
  const [rest, tools] = splitRequest(request);
  await inTransaction(db, async (transaction) => {
    await keepSnapshot(transaction, runId, `tools:${step}`, tools);
    await keepSnapshot(transaction, runId, `request:${step}`, rest);
  });
}

export async function readRequest(
  db: Database,
  runId: string,
  step: number,
): Promise<ModelRequest | undefined> {
  const rest = await readSnapshot<RequestRest>(db, runId, `request:${step}`);
  const tools = await readSnapshot<RequestTools>(db, runId, `tools:${step}`);
  return rest && tools && joinRequest(rest, tools);
}

import { createHash } from "node:crypto";
import type { ModelRequest } from "../events/model.ts";
import { joinRequest, type RequestRest, type RequestTools, splitRequest } from "../events/request-parts.ts";
import type { Database } from "./tables.ts";

/** Keeps a value for a run under a key. Equal values are stored once, however many runs hold them. */
export async function keepSnapshot(db: Database, runId: string, key: string, value: unknown): Promise<void> {
  const text = JSON.stringify(value);
  const hash = createHash("sha256").update(text).digest("base64url");
  await db
    .insertInto("snapshots")
    .values({ hash, value: text })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await db
    .insertInto("run_snapshots")
    .values({ run_id: runId, key, hash })
    .onConflict((conflict) => conflict.columns(["run_id", "key"]).doUpdateSet({ hash }))
    .execute();
}

export async function dropUnheldSnapshot(db: Database, hash: string): Promise<void> {
  const holders = db.selectFrom("run_snapshots").select("run_id").where("hash", "=", hash);
  await db
    .deleteFrom("snapshots")
    .where("hash", "=", hash)
    .where(({ not, exists }) => not(exists(holders)))
    .execute();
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
  const hash = await snapshotHash(db, runId, key);
  if (hash === undefined) return undefined;
  const row = await db
    .selectFrom("snapshots")
    .select("value")
    .where("hash", "=", hash)
    .executeTakeFirstOrThrow();
  return JSON.parse(row.value);
}

export async function keepRequest(
  db: Database,
  runId: string,
  step: number,
  request: ModelRequest,
): Promise<void> {
  await db.transaction().execute((transaction) => keepRequestWithin(transaction, runId, step, request));
}

export async function keepRequestWithin(
  transaction: Database,
  runId: string,
  step: number,
  request: ModelRequest,
): Promise<void> {
  const [rest, tools] = splitRequest(request);
  await keepSnapshot(transaction, runId, `tools:${step}`, tools);
  await keepSnapshot(transaction, runId, `request:${step}`, rest);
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

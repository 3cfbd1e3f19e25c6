import { createHash } from "node:crypto";
import { sql } from "kysely";
import { parseExact, stringifyExact } from "../base/json/exact.ts";
import { type CaseIdentity, identityOf } from "../tuning/cases/merge.ts";
import type { StoredCase } from "../workspace/cases.ts";
import type { Database } from "./tables.ts";

/** Keeps a statement well under the number of parameters that a database takes. */
const BATCH = 500;

function* batchesOf<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let at = 0; at < items.length; at += BATCH) yield items.slice(at, at + BATCH);
}

function fingerprintOf(item: CaseIdentity): string {
  return createHash("sha256").update(identityOf(item)).digest("base64url");
}

function casesOf(db: Database, workspaceId: string) {
  return db.selectFrom("cases").select(["id", "document"]).where("workspace_id", "=", workspaceId);
}

function caseIn({ id, document }: { id: string; document: string }): StoredCase {
  return { id, ...parseExact(document) };
}

/** Oldest first. */
export async function listCases(db: Database, workspaceId: string): Promise<StoredCase[]> {
  return (await casesOf(db, workspaceId).orderBy("id").execute()).map(caseIn);
}

export async function countCases(db: Database, workspaceId: string): Promise<number> {
  const { count } = await casesOf(db, workspaceId)
    .clearSelect()
    .select(({ fn }) => fn.countAll().as("count"))
    .executeTakeFirstOrThrow();
  return Number(count);
}

async function findBy(
  db: Database,
  workspaceId: string,
  column: "id" | "fingerprint",
  values: readonly string[],
): Promise<StoredCase[]> {
  const found: StoredCase[] = [];
  for (const batch of batchesOf([...new Set(values)])) {
    found.push(...(await casesOf(db, workspaceId).where(column, "in", batch).execute()).map(caseIn));
  }
  return found;
}

export function findCases(db: Database, workspaceId: string, ids: readonly string[]): Promise<StoredCase[]> {
  return findBy(db, workspaceId, "id", ids);
}

/** The stored cases that any of these would repeat. */
export function findRepeated(
  db: Database,
  workspaceId: string,
  items: readonly CaseIdentity[],
): Promise<StoredCase[]> {
  return findBy(db, workspaceId, "fingerprint", items.map(fingerprintOf));
}

/** Adds each case, or replaces the one with its id. */
export async function putCases(
  db: Database,
  workspaceId: string,
  cases: readonly StoredCase[],
): Promise<void> {
  for (const batch of batchesOf(cases)) {
    const rows = batch.map(({ id, ...item }) => ({
      workspace_id: workspaceId,
      id,
      fingerprint: fingerprintOf(item),
      document: stringifyExact(item),
    }));
    await db
      .insertInto("cases")
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .columns(["workspace_id", "id"])
          .doUpdateSet(({ ref }) => ({ document: ref("excluded.document") })),
      )
      .execute();
  }
}

export async function deleteCases(
  db: Database,
  workspaceId: string,
  ids: readonly string[],
): Promise<number> {
  let deleted = 0;
  for (const batch of batchesOf(ids)) {
    const { numDeletedRows } = await db
      .deleteFrom("cases")
      .where("workspace_id", "=", workspaceId)
      .where("id", "in", batch)
      .executeTakeFirstOrThrow();
    deleted += Number(numDeletedRows);
  }
  return deleted;
}

export async function copyCases(db: Database, fromId: string, toId: string): Promise<void> {
  await db
    .insertInto("cases")
    .columns(["id", "document", "fingerprint", "workspace_id"])
    .expression(
      casesOf(db, fromId).select(["fingerprint", sql<string>`cast(${toId} as text)`.as("workspace_id")]),
    )
    .execute();
}

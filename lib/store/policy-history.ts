import type { PolicyVersion } from "../contract/cases.ts";
import type { Database } from "./tables.ts";

/** Newest first. */
function versionsOf(db: Database, workspaceId: string) {
  return db
    .selectFrom("policy_versions")
    .selectAll()
    .where("workspace_id", "=", workspaceId)
    .orderBy("number", "desc");
}

function versionIn(row: { number: number; created_at: number; document: string }): PolicyVersion {
  return { number: row.number, createdAt: row.created_at, ...JSON.parse(row.document) };
}

export async function listVersions(db: Database, workspaceId: string): Promise<PolicyVersion[]> {
  return (await versionsOf(db, workspaceId).execute()).map(versionIn);
}

/** The version of that number, or without one the latest. */
export async function findVersion(
  db: Database,
  workspaceId: string,
  number?: number,
): Promise<PolicyVersion | undefined> {
  const all = versionsOf(db, workspaceId);
  const row = await (number === undefined ? all : all.where("number", "=", number))
    .limit(1)
    .executeTakeFirst();
  return row && versionIn(row);
}

/** The caller holds the workspace's lock. */
export async function appendVersion(
  db: Database,
  workspaceId: string,
  version: Omit<PolicyVersion, "number" | "createdAt">,
): Promise<void> {
  const number = ((await findVersion(db, workspaceId))?.number ?? 0) + 1;
  await db
    .insertInto("policy_versions")
    .values({ workspace_id: workspaceId, number, created_at: Date.now(), document: JSON.stringify(version) })
    .execute();
}

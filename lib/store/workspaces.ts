import { parseExact, stringifyExact } from "../base/json/exact.ts";
import type { StoredWorkspace, WorkspaceSummary } from "../contract/replies.ts";
import type { Workspace } from "../workspace/schema.ts";
import { newId } from "./ids.ts";
import type { Database } from "./tables.ts";
import { inTransaction } from "./transaction.ts";

function columnsOf(workspace: Workspace) {
  return {
    name: JSON.stringify(workspace.name),
    tool_count: workspace.tools.length,
    document: stringifyExact(workspace),
  };
}

export async function insertWorkspace(db: Database, workspace: Workspace): Promise<string> {
  const id = newId("ws");
  await db
    .insertInto("workspaces")
    .values({ id, revision: 1, created_at: Date.now(), ...columnsOf(workspace) })
    .execute();
  return id;
}

/** Adds each sample that this database has never had. */
export async function installSamples(db: Database, samples: readonly { id: string; workspace: Workspace }[]) {
  await inTransaction(db, async (transaction) => {
    for (const [index, { id, workspace }] of samples.entries()) {
      const isNew = await transaction
        .insertInto("installed_samples")
        .values({ id })
        .onConflict((conflict) => conflict.doNothing())
        .returning("id")
        .executeTakeFirst();
      if (!isNew) continue;
      // Samples head the list, in their own order.
      const row = { id, revision: 1, created_at: index, ...columnsOf(workspace) };
      await transaction.insertInto("workspaces").values(row).execute();
    }
  });
}

export async function listWorkspaces(db: Database): Promise<WorkspaceSummary[]> {
  const rows = await db
    .selectFrom("workspaces")
    .select(["id", "name", "revision", "tool_count"])
    .orderBy("created_at")
    .orderBy("id")
    .execute();
  return rows.map(({ id, name, revision, tool_count }) => ({
    id,
    name: JSON.parse(name),
    revision,
    toolCount: tool_count,
  }));
}

export async function idsWithMcpServers(db: Database): Promise<string[]> {
  const rows = await db
    .selectFrom("workspaces")
    .select("id")
    .where("document", "like", '%"mcpServers":[{%')
    .execute();
  return rows.map(({ id }) => id);
}

export async function findWorkspace(db: Database, id: string): Promise<StoredWorkspace | undefined> {
  const row = await db
    .selectFrom("workspaces")
    .select(["revision", "document"])
    .where("id", "=", id)
    .executeTakeFirst();
  return row && { id, revision: row.revision, rules: [], ruleTests: [], ...parseExact(row.document) };
}

/** Writes a workspace only if it is still at `revision`, and tells whether it was. */
export async function replaceWorkspace(
  db: Database,
  id: string,
  revision: number,
  next: Workspace,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("workspaces")
    .set({ revision: revision + 1, ...columnsOf(next) })
    .where("id", "=", id)
    .where("revision", "=", revision)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}

/** Its runs stay: each keeps its own copy of what it ran under. */
export async function deleteWorkspace(db: Database, id: string): Promise<boolean> {
  const { numDeletedRows } = await db.deleteFrom("workspaces").where("id", "=", id).executeTakeFirstOrThrow();
  return numDeletedRows > 0n;
}

export async function workspaceRevision(db: Database, id: string): Promise<number | undefined> {
  return (await db.selectFrom("workspaces").select("revision").where("id", "=", id).executeTakeFirst())
    ?.revision;
}

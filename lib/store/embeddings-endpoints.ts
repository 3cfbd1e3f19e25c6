import type { Endpoint } from "../contract/embeddings.ts";
import type { Database } from "./tables.ts";

export async function readEndpoint(db: Database, workspaceId: string): Promise<Endpoint | null> {
  const row = await db
    .selectFrom("workspaces")
    .select("embeddings_endpoint")
    .where("id", "=", workspaceId)
    .executeTakeFirst();
  return JSON.parse(row?.embeddings_endpoint ?? "null");
}

/** It makes a new revision, since messages may now get other intents. */
export async function writeEndpoint(
  db: Database,
  workspaceId: string,
  endpoint: Endpoint | null,
): Promise<void> {
  await db
    .updateTable("workspaces")
    .set((row) => ({ embeddings_endpoint: JSON.stringify(endpoint), revision: row("revision", "+", 1) }))
    .where("id", "=", workspaceId)
    .execute();
}

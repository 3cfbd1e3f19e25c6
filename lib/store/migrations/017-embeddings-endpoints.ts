import type { Kysely } from "kysely";

/** Apart from the workspace's document, so that no imported file can say where users' messages go. */
export async function embeddingsEndpoints(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable("workspaces").addColumn("embeddings_endpoint", "text").execute();
}

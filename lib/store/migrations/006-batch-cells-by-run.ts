import type { Kysely } from "kysely";

export async function batchCellsByRun(db: Kysely<unknown>): Promise<void> {
  await db.schema.createIndex("batch_cells_by_run").on("batch_cells").column("run_id").execute();
}

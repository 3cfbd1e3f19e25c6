import type { Database } from "./tables.ts";

// No server holds a code run that waits, so its `lease_until` is the page's. Each new wait clears it.

/** The code runs that are waiting, with the time by which their page must be heard from. */
export async function pageLeases(db: Database): Promise<{ id: string; until: number | null }[]> {
  return db
    .selectFrom("runs")
    .select(["id", "lease_until as until"])
    .where("status", "=", "waiting")
    .where("heading", "like", '%"mode":"code"%')
    .execute();
}

export async function extendPageLease(db: Database, id: string, until: number): Promise<void> {
  await db
    .updateTable("runs")
    .set({ lease_until: until })
    .where("id", "=", id)
    .where("status", "=", "waiting")
    .execute();
}

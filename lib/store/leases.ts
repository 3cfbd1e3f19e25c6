import type { Lease } from "./events.ts";
import type { Database } from "./tables.ts";

// A run's own `lease_until` covers its first moments. After that its server's one row stands for all its runs:
// renewing theirs would mean waiting for each in turn, for longest when the server is busiest.

/** Extends an owner's leases, and returns those of these runs that it still holds. */
export async function renewLeases(
  db: Database,
  runIds: readonly string[],
  { owner, until }: Lease,
): Promise<Set<string>> {
  if (runIds.length === 0) return new Set();
  await db
    .insertInto("servers")
    .values({ id: owner, alive_until: until })
    .onConflict((conflict) => conflict.column("id").doUpdateSet({ alive_until: until }))
    .execute();
  const held = db.selectFrom("runs").select("id").where("id", "in", runIds).where("lease_owner", "=", owner);
  return new Set((await held.execute()).map(({ id }) => id));
}

/** The held runs that no server but `asker` answers for. That one knows which of them it is working on. */
export async function lapsedRuns(db: Database, now: number, asker: string): Promise<string[]> {
  const alive = db
    .selectFrom("servers")
    .select("id")
    .where("alive_until", ">=", now)
    .where("id", "!=", asker);
  const rows = await db
    .selectFrom("runs")
    .select("id")
    .where("status", "in", ["running", "waiting"])
    .where("lease_owner", "is not", null)
    .where("lease_until", "<", now)
    .where("lease_owner", "not in", alive)
    .execute();
  return rows.map(({ id }) => id);
}

export async function forgetLapsedServers(db: Database, now: number): Promise<void> {
  await db.deleteFrom("servers").where("alive_until", "<", now).execute();
}

/** Those of these runs that are running or waiting. */
export async function openAmong(db: Database, runIds: readonly string[]): Promise<Set<string>> {
  if (runIds.length === 0) return new Set();
  const open = db.selectFrom("runs").select("id").where("id", "in", runIds).where("ended_at", "is", null);
  return new Set((await open.execute()).map(({ id }) => id));
}

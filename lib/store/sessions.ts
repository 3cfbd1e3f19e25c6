import type { Database } from "./tables.ts";

/** It also forgets the sessions that have run out. */
export async function insertSession(db: Database, id: string, now: number, lifeMs: number): Promise<void> {
  await db.deleteFrom("sessions").where("expires_at", "<=", now).execute();
  await db
    .insertInto("sessions")
    .values({ id, expires_at: now + lifeMs })
    .execute();
}

export async function hasSession(db: Database, id: string, now: number): Promise<boolean> {
  const session = db.selectFrom("sessions").select("id").where("id", "=", id).where("expires_at", ">", now);
  return (await session.executeTakeFirst()) !== undefined;
}

export async function deleteSession(db: Database, id: string): Promise<void> {
  await db.deleteFrom("sessions").where("id", "=", id).execute();
}

import type { Kysely } from "kysely";
import { withoutCredentials, withoutEchoes } from "../credentials.ts";

const REQUESTS_PER_TURN = 20;

type Tables = {
  snapshots: { hash: string; value: string };
  run_snapshots: { run_id: string; key: string; hash: string };
  events: { run_id: string; seq: number; event: string };
};

/** The hashes of version 0.1.0 are longer than today's, so a snapshot that changes here is never taken for a new one. */
const RELEASED_HASH = "_".repeat(43);

/** Version 0.1.0 stored a proxied body whole, with any key in it. */
export async function blankCredentials(db: Kysely<Tables>): Promise<void> {
  for (let after = ""; ; ) {
    const rows = await db
      .selectFrom("snapshots")
      .selectAll()
      .where("hash", ">", after)
      .where("hash", "like", RELEASED_HASH)
      .where("value", "like", '%"http%')
      .orderBy("hash")
      .limit(REQUESTS_PER_TURN)
      .execute();
    if (rows.length === 0) return;
    for (const { hash, value } of rows) await blankSnapshot(db, hash, value);
    after = rows.at(-1)?.hash ?? after;
  }
}

/** A request has its body under `http`, but for the tools, which are `httpTools` in a snapshot of their own. */
async function blankSnapshot(db: Kysely<Tables>, hash: string, value: string): Promise<void> {
  const stored = JSON.parse(value);
  const body = JSON.stringify(stored.http?.body ?? { tools: stored.httpTools });
  const { text, secrets } = withoutCredentials(body);
  if (text === body) return;
  if (stored.http) stored.http.body = JSON.parse(text);
  else stored.httpTools = JSON.parse(text).tools;
  await db
    .updateTable("snapshots")
    .set({ value: JSON.stringify(stored) })
    .where("hash", "=", hash)
    .execute();

  const failures = await db
    .selectFrom("events")
    .selectAll()
    .where("run_id", "in", db.selectFrom("run_snapshots").select("run_id").where("hash", "=", hash))
    .where("event", "like", '%"message":%')
    .execute();
  for (const { run_id, seq, event } of failures) {
    const safe = withoutEchoes(event, secrets);
    if (safe === event) continue;
    await db
      .updateTable("events")
      .set({ event: safe })
      .where("run_id", "=", run_id)
      .where("seq", "=", seq)
      .execute();
  }
}

import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { renewLeases } from "../leases.ts";
import { openStore } from "../open.ts";
import { inTransaction } from "../transaction.ts";
import { isUnavailable } from "../unavailable.ts";
import { emptyLocation, textIn } from "./location.ts";
import { relayTo } from "./relay.ts";
import { LEASE, openRun, rowsOf, times, useStores } from "./store.ts";

const emptyStore = useStores();

async function unopened(options) {
  const location = await emptyLocation(options);
  onTestFinished(location.remove);
  return location;
}

test("servers that start at the same moment migrate once", async () => {
  const location = await unopened();
  const stores = await times(6, () => openStore(location));
  await Promise.all(stores.map(({ db }) => openRun(db)));
  expect(await rowsOf(stores[0].db, "runs")).toHaveLength(6);
  await Promise.all(stores.map(({ close }) => close()));
});

test("a database that Toolgate has never used is left alone when it must exist", async () => {
  const location = await unopened();
  await expect(openStore(location, { mustExist: true })).rejects.toThrow("holds no data of Toolgate's");
  expect(textIn(location)).not.toContain("001-workspaces");
  await (await openStore(location)).close();
  await (await openStore(location, { mustExist: true })).close();
});

test("another program's table of the same name is not taken for ours", async () => {
  const { db, location } = await emptyStore();
  await sql`create schema shop; create table shop.events (id int)`.execute(db);
  const databaseUrl = `${location.databaseUrl}?options=-csearch_path%3Dshop`;
  await expect(openStore({ databaseUrl })).rejects.toThrow(/"events" already exists.*create a schema/);
});

test("each schema of a database holds its own data", async () => {
  const { db, location } = await emptyStore();
  await openRun(db);
  await db.schema.createSchema("second").execute();
  const url = new URL(location.databaseUrl);
  url.searchParams.set("options", "-csearch_path=second");
  const second = await openStore({ databaseUrl: url.href });
  expect(await rowsOf(second.db, "runs")).toEqual([]);
  await second.close();
});

test("a database that cannot hold all text is refused", async () => {
  const { db } = await emptyStore();
  const { rows } = await sql`select current_setting('server_version_num')::int as version`.execute(db);
  const libc = rows[0].version >= 150_000 ? "locale_provider libc" : "";
  const location = await unopened(`template template0 encoding 'LATIN1' locale 'C' ${libc}`);
  await expect(openStore(location)).rejects.toThrow("its encoding is LATIN1");
});

test("a refusal names the place and the cause, and not the password", async () => {
  const relay = await relayTo((await unopened()).databaseUrl);
  const url = Object.assign(new URL(relay.url), { username: "no_such_role", password: "s3cret" });
  const refusal = () => openStore({ databaseUrl: url.href }).catch(({ message }) => message);
  const refused = await refusal();
  relay.cut();
  const unreachable = await refusal();
  expect(refused).toContain("no_such_role");
  for (const message of [refused, unreachable]) {
    expect(message).toContain(`PostgreSQL at ${url.host}${url.pathname} cannot be opened`);
    expect(message).not.toContain("s3cret");
  }
});

test("a connection that is ended, idle or in a transaction, is replaced", async () => {
  const { db } = await emptyStore();
  await times(4, () => rowsOf(db, "runs"));
  const failure = await inTransaction(db, async (transaction) => {
    await openRun(transaction);
    await sql`select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database()
      order by pid = pg_backend_pid()`.execute(transaction);
    await rowsOf(transaction, "runs");
  }).catch((error) => error);
  expect(isUnavailable(failure)).toBe(true);
  await vi.waitFor(async () => expect(await rowsOf(db, "runs")).toEqual([]), 20_000);
});

test("leases are renewed while every connection is taken, and their runs are locked", async () => {
  const { db, heartbeatDb } = await emptyStore();
  const id = await openRun(db);
  let isLocked = false;
  let renewed: Set<string> | undefined;
  const writes = times(30, () =>
    inTransaction(db, async (transaction) => {
      await sql`update runs set calls = calls + 1`.execute(transaction);
      isLocked = true;
      await vi.waitUntil(() => renewed, 20_000);
    }),
  );
  await vi.waitUntil(() => isLocked, 20_000);
  renewed = await renewLeases(heartbeatDb, [id], LEASE);
  await writes;
  expect(renewed).toEqual(new Set([id]));
});

test("a deadlock's loser tries again", async () => {
  const { db } = await emptyStore();
  const ids = [await openRun(db), await openRun(db)];
  let holders = 0;
  const count = (transaction, id) =>
    sql`update runs set calls = calls + 1 where id = ${id}`.execute(transaction);
  await times(2, (n) =>
    inTransaction(db, async (transaction) => {
      await count(transaction, ids[n]);
      holders++;
      await vi.waitUntil(() => holders >= 2, 20_000);
      await count(transaction, ids[1 - n]);
    }),
  );
  expect(holders).toBeGreaterThan(2);
  expect(await rowsOf(db, "runs")).toMatchObject([{ calls: 2 }, { calls: 2 }]);
});

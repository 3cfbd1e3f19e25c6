import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import Libsql from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { openSqlite, sqliteFileIn } from "./sqlite.ts";
import { emptyLocation } from "./testing/location.ts";
import { isUnavailable } from "./unavailable.ts";

async function temporaryDatabase(patienceMs = 50) {
  const location = await emptyLocation();
  const directory = join(location.dataDir, "not", "yet", "there");
  const db = await openSqlite(directory, patienceMs);
  onTestFinished(async () => {
    await db.destroy();
    await location.remove();
  });
  return { db, directory };
}

test("a boolean is bound as a number, and an object is refused, rather than abort the process", async () => {
  const { db } = await temporaryDatabase();
  expect((await sql`select ${true} as bound`.execute(db)).rows).toEqual([{ bound: 1 }]);
  await expect(sql`select ${{}}`.execute(db)).rejects.toThrow("cannot be stored");
});

test("a transaction keeps other writers out from its start, so what it has read stays true", async () => {
  const { db, directory } = await temporaryDatabase();
  const other = new Libsql(sqliteFileIn(directory));
  other.exec("pragma busy_timeout = 0");
  await db.transaction().execute(async () => {
    expect(() => other.exec("delete from runs")).toThrow("locked");
  });
  other.close();
});

const add = (db, id) => db.insertInto("installed_samples").values({ id });

test.each([
  ["a transaction", (db) => db.transaction().execute((within) => add(within, "late").execute())],
  ["a write", (db) => add(db, "late").execute()],
  ["a write that returns rows", (db) => add(db, "late").returning("id").execute()],
])("after %s has given up on another process's lock, the connection goes on as before", async (_, write) => {
  const { db, directory } = await temporaryDatabase();
  const ids = async () =>
    (await db.selectFrom("installed_samples").select("id").orderBy("id").execute()).map(({ id }) => id);
  const other = new Libsql(sqliteFileIn(directory));
  other.exec("begin immediate; insert into installed_samples values ('other')");
  await expect(write(db)).rejects.toSatisfy(isUnavailable);
  expect(await ids()).toEqual([]);
  other.exec("commit");
  other.close();

  expect(await ids()).toEqual(["other"]);
  await write(db);
  expect(await ids()).toEqual(["late", "other"]);
});

test("a write that waits for another process's lock holds up neither timers nor reads", async () => {
  const { db, directory } = await temporaryDatabase(60_000);
  const other = new Libsql(sqliteFileIn(directory));
  other.exec("begin immediate");
  const write = add(db, "late").returning("id").execute();
  await sleep(20);
  expect(await db.selectFrom("installed_samples").select("id").execute()).toEqual([]);
  other.exec("commit");
  other.close();
  expect(await write).toEqual([{ id: "late" }]);
});

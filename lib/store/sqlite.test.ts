import { join } from "node:path";
import { sql } from "kysely";
import Libsql from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { openSqlite, sqliteFileIn } from "./sqlite.ts";
import { emptyLocation } from "./testing/location.ts";

async function temporaryDatabase() {
  const location = await emptyLocation();
  const directory = join(location.dataDir, "not", "yet", "there");
  const db = await openSqlite(directory);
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

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { openSqlite } from "./sqlite.ts";

async function temporaryDatabase() {
  const root = mkdtempSync(join(tmpdir(), "toolgate-test-"));
  const directory = join(root, "not", "yet", "there");
  const db = await openSqlite(directory);
  onTestFinished(async () => {
    await db.destroy();
    rmSync(root, { recursive: true });
  });
  return { db, directory };
}

test("a boolean is bound as a number, and an object is refused, rather than abort the process", async () => {
  const { db } = await temporaryDatabase();
  expect((await sql`select ${true} as bound`.execute(db)).rows).toEqual([{ bound: 1 }]);
  await expect(sql`select ${{}}`.execute(db)).rejects.toThrow("cannot be stored");
});

test("a database from a newer version is refused", async () => {
  const { db, directory } = await temporaryDatabase();
  await sql`insert into kysely_migration values ('999-future', '2999-01-01')`.execute(db);
  await expect(openSqlite(directory)).rejects.toThrow("newer version");
});

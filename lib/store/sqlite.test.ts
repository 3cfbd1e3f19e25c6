import { chmodSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import Libsql from "libsql";
import { expect, onTestFinished, test, vi } from "vitest";
import { copySqlite, openSqlite, sqliteFileIn } from "./sqlite.ts";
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

const logBytes = (directory) => statSync(`${sqliteFileIn(directory)}-wal`).size;

test("no checkpoint runs while another process may be writing, and SQLite starts none of its own", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const { db, directory } = await temporaryDatabase();
  const mainBytes = () => statSync(sqliteFileIn(directory)).size;
  await add(db, "x".repeat(100_000)).execute();
  const before = mainBytes();

  const other = new Libsql(sqliteFileIn(directory));
  other.exec("begin immediate");
  vi.advanceTimersByTime(1000);
  expect(mainBytes()).toBe(before);
  other.exec("commit");
  other.close();

  expect((await sql`pragma wal_autocheckpoint`.execute(db)).rows).toEqual([{ wal_autocheckpoint: 0 }]);
  await add(db, "y".repeat(5e6)).execute();
  expect(mainBytes()).toBeGreaterThan(before + 5e6);
  expect(logBytes(directory)).toBeLessThan(10_000);
});

test("the log stays small under writes that never pause", async () => {
  const { db, directory } = await temporaryDatabase();
  for (let count = 0; count < 40; count++) {
    await add(db, String(count).repeat(200_000)).execute();
    expect(logBytes(directory)).toBeLessThanOrEqual(4e6);
  }
});

const modeOf = (path) => statSync(path).mode & 0o777;
const modesIn = (folder) => [
  modeOf(folder),
  ...readdirSync(folder).map((name) => modeOf(join(folder, name))),
];

test.skipIf(process.platform === "win32")(
  "only its owner can read a database, new or old, or a back-up",
  async () => {
    const { directory } = await temporaryDatabase();
    expect(modesIn(directory)).toEqual([0o700, 0o600, 0o600, 0o600]);
    copySqlite(directory, join(directory, "..", "backups", "copy.db"));
    expect(modesIn(join(directory, "..", "backups"))).toEqual([0o700, 0o600]);

    async function reopenedFromPublic() {
      chmodSync(directory, 0o755);
      for (const name of readdirSync(directory)) chmodSync(join(directory, name), 0o644);
      await (await openSqlite(directory)).destroy();
      return modesIn(directory);
    }
    expect(await reopenedFromPublic()).toEqual([0o700, 0o600, 0o600, 0o600]);
    writeFileSync(join(directory, "notes.txt"), "");
    expect(await reopenedFromPublic()).toEqual([0o755, 0o644, 0o600, 0o600, 0o600]);
  },
);

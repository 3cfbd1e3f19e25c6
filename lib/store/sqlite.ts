import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Kysely } from "kysely";
import Libsql from "libsql";
import { migrate } from "./migrations.ts";
import { createPrivate, keepPrivate } from "./private-files.ts";
import { isBusy, libsqlDialect } from "./sqlite-driver.ts";
import { WriteAheadLog } from "./sqlite-log.ts";
import type { Database } from "./tables.ts";

const BUSY_MS = 5_000;

export const sqliteFileIn = (dataDir: string): string => join(dataDir, "toolgate.db");

/** Opens the database in a data directory, creating and migrating it as needed. */
export async function openSqlite(dataDir: string, patienceMs = BUSY_MS): Promise<Database> {
  keepPrivate(sqliteFileIn(dataDir));
  const connection = new Libsql(sqliteFileIn(dataDir));
  connection.exec(`pragma busy_timeout = ${BUSY_MS}`);
  await switchToWal(connection);
  connection.exec("pragma synchronous = normal; pragma foreign_keys = on");
  const log = new WriteAheadLog(connection, sqliteFileIn(dataDir));
  const db: Database = new Kysely({ dialect: libsqlDialect(connection, log, patienceMs) });
  try {
    // Kysely neither locks SQLite for its migrations nor undoes half of one.
    connection.exec("begin immediate");
    const applied = await migrate(db);
    connection.exec("commit");
    if (applied.includes("013-blank-credentials")) dropDeletedBytes(connection);
    connection.exec("pragma busy_timeout = 0");
    log.empty();
    return db;
  } catch (error) {
    if (connection.inTransaction) connection.exec("rollback");
    log.close();
    connection.close();
    throw error;
  }
}

/** Writes the database, as it is at one moment, to a new file. It migrates nothing, and holds up no server. */
export function copySqlite(dataDir: string, file: string): void {
  createPrivate(file);
  const connection = new Libsql(sqliteFileIn(dataDir));
  try {
    connection.exec(`pragma busy_timeout = ${BUSY_MS}`);
    connection.prepare("vacuum into ?").run([file]);
  } finally {
    connection.close();
  }
}

/** A key that was blanked, or whose run was deleted, stays in the file's unused space until the file is rewritten. */
function dropDeletedBytes(connection: Libsql.Database): void {
  try {
    connection.exec("vacuum");
  } catch (error) {
    const advice = "To be rid of what was deleted from it, restore a fresh back-up.";
    console.warn(
      `warning: The database file could not be rewritten (${(error as Error).message}). ${advice}`,
    );
  }
}

/** When two processes do this to a new file at once, SQLite refuses one of them without waiting. */
async function switchToWal(connection: Libsql.Database): Promise<void> {
  const until = Date.now() + BUSY_MS;
  for (;;) {
    try {
      connection.exec("pragma journal_mode = wal");
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > until) throw error;
      await sleep(10);
    }
  }
}

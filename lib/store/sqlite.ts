import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Kysely, type SqliteDatabase, SqliteDialect } from "kysely";
import Libsql from "libsql";
import { migrate } from "./migrations.ts";
import type { Database } from "./tables.ts";

const BUSY_MS = 5_000;
const MOST_PREPARED = 200;

export const sqliteFileIn = (dataDir: string): string => join(dataDir, "toolgate.db");

/** Opens the database in a data directory, creating and migrating it as needed. */
export async function openSqlite(dataDir: string): Promise<Database> {
  mkdirSync(dataDir, { recursive: true });
  const connection = new Libsql(sqliteFileIn(dataDir));
  connection.exec(`pragma busy_timeout = ${BUSY_MS}`);
  await switchToWal(connection);
  connection.exec("pragma synchronous = normal; pragma foreign_keys = on");
  const db: Database = new Kysely({ dialect: new SqliteDialect({ database: guarded(connection) }) });
  try {
    // Kysely neither locks SQLite for its migrations nor undoes half of one.
    connection.exec("begin immediate");
    await migrate(db);
    connection.exec("commit");
    return db;
  } catch (error) {
    if (connection.inTransaction) connection.exec("rollback");
    connection.close();
    throw error;
  }
}

/** Writes the database, as it is at one moment, to a new file. It migrates nothing, and holds up no server. */
export function copySqlite(dataDir: string, file: string): void {
  const connection = new Libsql(sqliteFileIn(dataDir));
  try {
    connection.exec(`pragma busy_timeout = ${BUSY_MS}`);
    connection.prepare("vacuum into ?").run([file]);
  } finally {
    connection.close();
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
      if ((error as { code?: string }).code !== "SQLITE_BUSY" || Date.now() > until) throw error;
      await sleep(10);
    }
  }
}

/** libsql aborts the whole process when it is given a boolean, so every value is checked on its way in. */
function guarded(connection: Libsql.Database): SqliteDatabase {
  // Preparing costs as much as running, and a statement's native memory is freed only by the garbage collector.
  const prepared = new Map<string, Libsql.Statement>();
  return {
    close() {
      prepared.clear();
      connection.close();
    },
    prepare(text) {
      // A transaction that began by reading could not wait for another process's write. It would fail at once.
      const statement = prepared.get(text) ?? connection.prepare(text === "begin" ? "begin immediate" : text);
      prepared.delete(text);
      /** Only a statement that has run to its end is used again. */
      function keep<Result>(result: Result): Result {
        if (prepared.size >= MOST_PREPARED) prepared.clear();
        prepared.set(text, statement);
        return result;
      }
      return {
        reader: statement.reader,
        all: (parameters) => keep(statement.all(parameters.map(bindable))),
        run: (parameters) => keep(statement.run(parameters.map(bindable))),
        iterate: (parameters) => statement.iterate(parameters.map(bindable)),
      };
    },
  };
}

function bindable(value: unknown): string | number | null {
  if (typeof value === "boolean") return Number(value);
  if (value === null || typeof value === "string" || typeof value === "number") return value;
  throw new TypeError(`A value of type ${typeof value} cannot be stored`);
}

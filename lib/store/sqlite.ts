import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Kysely, type SqliteDatabase, SqliteDialect } from "kysely";
import Libsql from "libsql";
import { migrate } from "./migrations.ts";
import type { Database } from "./tables.ts";

/** Opens the database in a data directory, creating and migrating it as needed. */
export async function openSqlite(dataDir: string): Promise<Database> {
  mkdirSync(dataDir, { recursive: true });
  const connection = new Libsql(join(dataDir, "toolgate.db"));
  connection.exec("pragma busy_timeout = 5000; pragma journal_mode = wal; pragma synchronous = normal");
  connection.exec("pragma foreign_keys = on");
  const db: Database = new Kysely({ dialect: new SqliteDialect({ database: guarded(connection) }) });
  await migrate(db);
  return db;
}

/** libsql aborts the whole process when it is given a boolean, so every value is checked on its way in. */
function guarded(connection: Libsql.Database): SqliteDatabase {
  return {
    close: () => connection.close(),
    prepare(text) {
      const statement = connection.prepare(text);
      return {
        reader: statement.reader,
        all: (parameters) => statement.all(parameters.map(bindable)),
        run: (parameters) => statement.run(parameters.map(bindable)),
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

import type { SqliteDatabase, SqliteStatement } from "kysely";
import type Libsql from "libsql";
import { DatabaseUnavailable } from "./unavailable.ts";

const MOST_PREPARED = 200;

/** A libsql connection, as Kysely expects one. */
export function adapted(connection: Libsql.Database): SqliteDatabase {
  // Preparing costs as much as running, and a statement's native memory is freed only by the garbage collector.
  const prepared = new Map<string, Libsql.Statement>();
  const begin: SqliteStatement = {
    reader: false,
    all: () => [],
    iterate: () => [].values(),
    run() {
      takeWriteLock(connection);
      return { changes: 0, lastInsertRowid: 0 };
    },
  };
  return {
    close() {
      prepared.clear();
      connection.close();
    },
    prepare(text) {
      if (text === "begin") return begin;
      const statement = prepared.get(text) ?? connection.prepare(text);
      prepared.delete(text);
      /** Only a statement that has run to its end is used again. */
      function execute<Result>(step: () => Result): Result {
        const result =
          connection.inTransaction || /^\s*select\b/i.test(text) ? step() : locked(connection, step);
        if (prepared.size >= MOST_PREPARED) prepared.clear();
        prepared.set(text, statement);
        return result;
      }
      return {
        reader: statement.reader,
        all: (parameters) => execute(() => statement.all(parameters.map(bindable))),
        run: (parameters) => execute(() => statement.run(parameters.map(bindable))),
        iterate: (parameters) => statement.iterate(parameters.map(bindable)),
      };
    },
  };
}

/**
 * Every write begins here. A transaction that began by reading could not wait for another process's write, and
 * libsql leaves open a prepared statement that gave up waiting, which holds the connection at an old snapshot.
 */
function takeWriteLock(connection: Libsql.Database): void {
  try {
    connection.exec("begin immediate");
  } catch (error) {
    throw isBusy(error) ? new DatabaseUnavailable("another process has kept it locked") : error;
  }
}

function locked<Result>(connection: Libsql.Database, write: () => Result): Result {
  takeWriteLock(connection);
  try {
    const result = write();
    connection.exec("commit");
    return result;
  } finally {
    if (connection.inTransaction) connection.exec("rollback");
  }
}

export function isBusy(error: unknown): boolean {
  return (error as { code?: string }).code === "SQLITE_BUSY";
}

/** libsql aborts the whole process when it is given a boolean, so every value is checked on its way in. */
function bindable(value: unknown): string | number | null {
  if (typeof value === "boolean") return Number(value);
  if (value === null || typeof value === "string" || typeof value === "number") return value;
  throw new TypeError(`A value of type ${typeof value} cannot be stored`);
}

import { setTimeout as sleep } from "node:timers/promises";
import {
  type DatabaseConnection,
  type Dialect,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
} from "kysely";
import type Libsql from "libsql";
import type { WriteAheadLog } from "./sqlite-log.ts";
import { DatabaseUnavailable } from "./unavailable.ts";

const MOST_PREPARED = 200;
const LONGEST_PAUSE_MS = 25;

/** The disk is full, failing or read-only. */
const DISK_TROUBLE = /^SQLITE_(?:FULL|IOERR|READONLY|CANTOPEN)/;

/** Kysely on a libsql connection, which waits up to `patienceMs` for another process's lock. */
export function libsqlDialect(connection: Libsql.Database, log: WriteAheadLog, patienceMs: number): Dialect {
  const dialect = new SqliteDialect({ database: adapted(connection) });
  dialect.createDriver = () => new Driver(connection, log, patienceMs);
  return dialect;
}

/** SQLite's own wait for a lock would freeze the process. This one sleeps, and meanwhile lets reads through. */
class Driver extends SqliteDriver {
  private isClosed = false;

  constructor(
    private readonly connection: Libsql.Database,
    private readonly log: WriteAheadLog,
    private readonly patienceMs: number,
  ) {
    super({ database: adapted(connection) });
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    const inner = await this.takeTurn();
    return {
      streamQuery: (query, size) => inner.streamQuery(query, size),
      executeQuery: async <Row>(query: Parameters<typeof inner.executeQuery>[0]) => {
        const execute = () => inner.executeQuery<Row>(query);
        if (this.connection.inTransaction) return execute().catch(rethrow);
        if (/^\s*select\b/i.test(query.sql)) return this.whenUnlocked(execute);
        await this.beginTransaction();
        try {
          const result = await execute().catch(rethrow);
          await this.commitTransaction();
          return result;
        } finally {
          await this.rollbackTransaction();
        }
      },
    };
  }

  /**
   * Every write begins here. A transaction that began by reading could not wait for another process's write, and
   * libsql leaves open a prepared statement that gave up waiting, which holds the connection at an old snapshot.
   */
  override async beginTransaction(): Promise<void> {
    await this.whenUnlocked(async () => this.connection.exec("begin immediate"));
  }

  override async commitTransaction(): Promise<void> {
    try {
      this.connection.exec("commit");
    } catch (error) {
      rethrow(error);
    }
    this.log.afterCommit();
  }

  /** After some errors, a full disk among them, SQLite has rolled back by itself. */
  override async rollbackTransaction(): Promise<void> {
    if (!this.isClosed && this.connection.inTransaction) this.connection.exec("rollback");
  }

  override async destroy(): Promise<void> {
    await this.takeTurn();
    this.isClosed = true;
    this.log.close();
    await super.destroy().finally(() => super.releaseConnection());
  }

  /** Waits for the one connection. libsql aborts the whole process if that is used after it has been closed. */
  private async takeTurn(): Promise<DatabaseConnection> {
    const inner = await super.acquireConnection();
    if (!this.isClosed) return inner;
    await super.releaseConnection();
    throw new DatabaseUnavailable("it has been closed");
  }

  private async whenUnlocked<Result>(attempt: () => Promise<Result>): Promise<Result> {
    const until = performance.now() + this.patienceMs;
    for (let pause = 1; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        return await attempt();
      } catch (error) {
        if (!isBusy(error) || performance.now() > until) rethrow(error);
      }
      await super.releaseConnection();
      await sleep(pause);
      await this.takeTurn();
    }
  }
}

/** A libsql connection, as Kysely expects one. */
function adapted(connection: Libsql.Database): SqliteDatabase {
  // Preparing costs as much as running, and a statement's native memory is freed only by the garbage collector.
  const prepared = new Map<string, Libsql.Statement>();
  return {
    close() {
      prepared.clear();
      connection.close();
    },
    prepare(text) {
      const statement = prepared.get(text) ?? connection.prepare(text);
      prepared.delete(text);
      /** Only a statement that has run to its end is used again. */
      function reusable<Result>(result: Result): Result {
        if (prepared.size >= MOST_PREPARED) prepared.clear();
        prepared.set(text, statement);
        return result;
      }
      return {
        reader: statement.reader,
        all: (parameters) => reusable(statement.all(parameters.map(bindable))),
        run: (parameters) => reusable(statement.run(parameters.map(bindable))),
        iterate: (parameters) => statement.iterate(parameters.map(bindable)),
      };
    },
  };
}

const codeOf = (error: unknown): string => String((error as { code?: string }).code);

export const isBusy = (error: unknown): boolean => codeOf(error).startsWith("SQLITE_BUSY");

/** Tells a database that cannot be used just now from a query that is wrong. */
function rethrow(error: unknown): never {
  if (isBusy(error)) throw new DatabaseUnavailable("another process has kept it locked");
  throw DISK_TROUBLE.test(codeOf(error)) ? new DatabaseUnavailable((error as Error).message) : error;
}

/** libsql aborts the whole process when it is given a boolean, so every value is checked on its way in. */
function bindable(value: unknown): string | number | null {
  if (typeof value === "boolean") return Number(value);
  if (value === null || typeof value === "string" || typeof value === "number") return value;
  throw new TypeError(`A value of type ${typeof value} cannot be stored`);
}

import { statSync } from "node:fs";
import Libsql from "libsql";

/** SQLite's own threshold for a checkpoint. */
const MOST_BYTES = 4_000_000;
/** After this long without a write, the log is emptied. */
const IDLE_MS = 200;

/**
 * Copies the write-ahead log into the database, in place of SQLite's own checkpoints.
 *
 * Before 3.51.3, which no libsql has, a checkpoint loses committed pages if another process starts the log afresh
 * just as it begins (https://sqlite.org/wal.html#walresetbug). Only a writer does that, so a second connection holds
 * the write lock throughout. `wal_checkpoint(truncate)` is no substitute: denied the lock, it goes on without it.
 */
export class WriteAheadLog {
  private readonly lock: Libsql.Database;
  private idle: NodeJS.Timeout | undefined;

  constructor(
    private readonly connection: Libsql.Database,
    private readonly file: string,
  ) {
    connection.exec("pragma wal_autocheckpoint = 0; pragma journal_size_limit = 0");
    this.lock = new Libsql(file);
    this.lock.exec("pragma busy_timeout = 0");
  }

  afterCommit(): void {
    const bytes = statSync(`${this.file}-wal`, { throwIfNoEntry: false })?.size ?? 0;
    if (bytes > MOST_BYTES) this.empty();
    this.idle = this.idle?.refresh() ?? setTimeout(() => this.empty(), IDLE_MS).unref();
  }

  close(): void {
    clearTimeout(this.idle);
    this.lock.close();
  }

  empty(): void {
    try {
      this.lock.exec("begin immediate");
      try {
        this.connection.exec("pragma wal_checkpoint(passive)");
      } finally {
        this.lock.exec("rollback");
      }
      // The first write after a checkpoint starts the log afresh, and cuts its file short.
      this.connection.exec("pragma user_version = 0");
    } catch {
      // Somebody is writing. Nothing is lost, and their commit leads to another try.
    }
  }
}

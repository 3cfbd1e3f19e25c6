import { canonicalJson } from "../../base/json/value.ts";
import { Queues } from "../../base/queues.ts";
import type { McpConnection } from "./connection.ts";
import { type McpFailure, type McpResult, mcpFailure, type Target } from "./target.ts";

type PoolEntry = { connection: McpConnection; fingerprint: string; users: number; problem?: McpFailure };

/** The live connections of a process, one for each key. A lost one is opened again by its next use. */
export class McpPool {
  private readonly current = new Map<string, PoolEntry>();
  /** Calls that arrive together must not each start a process. */
  private readonly acquiring = new Queues();
  /** Also those that have been replaced, and are finishing a call or closing. */
  private readonly all = new Set<McpConnection>();
  private isClosed = false;

  /** `onToolsChanged` gets the key of a server whose tools may have changed. */
  constructor(private readonly onToolsChanged: (key: string) => void) {}

  /** Does `work` once at most, on a connection that was alive just before. */
  async use<Value>(
    key: string,
    target: Target,
    work: (connection: McpConnection) => Promise<McpResult<Value>>,
  ): Promise<McpResult<Value>> {
    const entry = await this.acquiring.add(key, () => this.acquire(key, target));
    if (!entry) return mcpFailure("Toolgate is shutting down");
    try {
      const result = entry.connection.failure ?? (await work(entry.connection));
      entry.problem = result.ok ? undefined : result;
      return result;
    } finally {
      entry.users--;
      if (this.current.get(key) !== entry) this.closeIfUnused(entry);
    }
  }

  /** How the latest use went, with the server's description if it went well. */
  report(key: string): McpResult<string> | undefined {
    const entry = this.current.get(key);
    return (
      entry &&
      (entry.connection.failure ?? entry.problem ?? { ok: true, value: entry.connection.description })
    );
  }

  /** Calls that are under way, perhaps for another workspace, finish first. */
  release(key: string): void {
    const entry = this.current.get(key);
    this.current.delete(key);
    if (entry) this.closeIfUnused(entry);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.all].map((connection) => connection.close()));
  }

  private async acquire(key: string, target: Target): Promise<PoolEntry | undefined> {
    // Loaded on first use, which keeps the client out of the server's start-up.
    const { McpConnection } = await import("./connection.ts");
    const fingerprint = canonicalJson(target);
    const known = this.current.get(key);
    if (known?.fingerprint === fingerprint && (await known.connection.isAlive())) {
      known.users++;
      return known;
    }
    this.release(key);
    if (this.isClosed) return undefined;
    const connection = new McpConnection(target, () => this.onToolsChanged(key));
    this.all.add(connection);
    await connection.open();
    const entry = { connection, fingerprint, users: 1 };
    this.current.set(key, entry);
    return entry;
  }

  private closeIfUnused({ connection, users }: PoolEntry): void {
    if (users === 0) connection.close().finally(() => this.all.delete(connection));
  }
}

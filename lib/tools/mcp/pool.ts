import { canonicalJson } from "../../base/json/value.ts";
import type { Connection } from "./connection.ts";
import { failure, type McpFailure, type McpResult, type Target } from "./target.ts";

type Held = { connection: Connection; fingerprint: string; users: number; problem?: McpFailure };

/** The live connections of a process, one for each key. A lost one is opened again by its next use. */
export class McpPool {
  private readonly current = new Map<string, Held>();
  private readonly acquiring = new Map<string, Promise<unknown>>();
  /** Also those that have been replaced, and are finishing a call or closing. */
  private readonly all = new Set<Connection>();
  private isClosed = false;

  /** Does `work` once at most, on a connection that was alive just before. */
  async use<Value>(
    key: string,
    target: Target,
    work: (connection: Connection) => Promise<McpResult<Value>>,
  ): Promise<McpResult<Value>> {
    const held = await this.inTurn(key, () => this.acquire(key, target));
    if (!held) return failure("Toolgate is shutting down");
    try {
      const result = held.connection.failure ?? (await work(held.connection));
      held.problem = result.ok ? undefined : result;
      return result;
    } finally {
      held.users--;
      if (this.current.get(key) !== held) this.closeIfUnused(held);
    }
  }

  /** How the latest use went, with the server's description if it went well. */
  report(key: string): McpResult<string> | undefined {
    const held = this.current.get(key);
    return (
      held && (held.connection.failure ?? held.problem ?? { ok: true, value: held.connection.description })
    );
  }

  /** Calls that are under way, perhaps for another workspace, finish first. */
  release(key: string): void {
    const held = this.current.get(key);
    this.current.delete(key);
    if (held) this.closeIfUnused(held);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.all].map((connection) => connection.close()));
  }

  private async acquire(key: string, target: Target): Promise<Held | undefined> {
    // Loaded on first use, which keeps the client out of the server's start-up.
    const { Connection } = await import("./connection.ts");
    const fingerprint = canonicalJson(target);
    const known = this.current.get(key);
    if (known?.fingerprint === fingerprint && (await known.connection.isAlive())) {
      known.users++;
      return known;
    }
    this.release(key);
    if (this.isClosed) return undefined;
    const connection = new Connection(target);
    this.all.add(connection);
    await connection.open();
    const held = { connection, fingerprint, users: 1 };
    this.current.set(key, held);
    return held;
  }

  /** Calls that arrive together must not each start a process. */
  private inTurn<Value>(key: string, task: () => Promise<Value>): Promise<Value> {
    const turn = (this.acquiring.get(key) ?? Promise.resolve()).then(task, task).finally(() => {
      if (this.acquiring.get(key) === turn) this.acquiring.delete(key);
    });
    this.acquiring.set(key, turn);
    return turn;
  }

  private closeIfUnused({ connection, users }: Held): void {
    if (users === 0) connection.close().finally(() => this.all.delete(connection));
  }
}

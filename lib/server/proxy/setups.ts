import type { Endpoint } from "../../contract/embeddings.ts";
import type { ProxySettings } from "../../contract/proxy.ts";
import type { StoredWorkspace } from "../../contract/replies.ts";
import { readEndpoint } from "../../store/embeddings-endpoints.ts";
import { type ProxyRow, readProxies } from "../../store/proxies.ts";
import type { Database } from "../../store/tables.ts";
import { isUnavailable } from "../../store/unavailable.ts";
import { findWorkspace } from "../../store/workspaces.ts";
import { notFound } from "../errors.ts";
import { repeat } from "../runs/repeat.ts";
import { withTimeout } from "../with-timeout.ts";

/** All that the proxy needs from the database to serve a workspace. */
export type ProxySetup = { workspace: StoredWorkspace; proxy: ProxySettings; endpoint: Endpoint | null };

const PATIENCE_MS = 300;
const REFRESH_MS = 1_000;
/** A setup is used this long without asking the database again. An edit waits as long, so that it applies to the next request. */
export const FRESH_MS = 10;

/** Reads a proxy's setup for each request, and gives the last one seen when the database does not answer. */
export class ProxySetups {
  private readonly seen = new Map<string, ProxySetup>();
  /** The database let a request wait in vain, and has not answered since. */
  private isSilent = false;
  private askedAt = 0;
  private readonly readAt = new WeakMap<ProxySetup, number>();
  /** So that a proxy which has had no request since the start, or since an edit, is ready for an outage too. */
  readonly close = repeat(() => this.refresh(), REFRESH_MS);

  constructor(private readonly db: Database) {}

  async get(id: string): Promise<ProxySetup> {
    const last = this.seen.get(id);
    const now = performance.now();
    if (last && now - (this.readAt.get(last) ?? 0) < FRESH_MS) return last;
    if (last && this.isSilent && now - this.askedAt < REFRESH_MS) return last;
    this.askedAt = now;
    const read = this.read(id);
    if (!last) return read;
    const fresh = await withTimeout(this.isSilent ? 0 : PATIENCE_MS, read).catch((error) => {
      if (isUnavailable(error)) return last;
      throw error;
    });
    this.isSilent = !fresh;
    return fresh ?? last;
  }

  /** Reads the proxies that have been set up or used. */
  async refresh(): Promise<void> {
    try {
      const rows = await readProxies(this.db, { ids: [...this.seen.keys()], orSetUp: true });
      const ids = new Set(rows.map(({ id }) => id));
      for (const id of this.seen.keys()) if (!ids.has(id)) this.seen.delete(id);
      for (const row of rows) await this.note(row);
    } catch {
      // The keeper reports an outage.
    }
  }

  /** As the database has it now. */
  async read(id: string): Promise<ProxySetup> {
    const askedAt = performance.now();
    const [row] = await readProxies(this.db, { ids: [id] });
    const setup = row && (await this.note(row));
    if (setup) this.readAt.set(setup, askedAt);
    else this.seen.delete(id);
    return setup ?? notFound("workspace", id);
  }

  /** A workspace may be megabytes, so it is read again only when it has changed. */
  private async note({ id, revision, proxy }: ProxyRow): Promise<ProxySetup | undefined> {
    this.isSilent = false;
    const known = this.seen.get(id);
    const isCurrent = known?.workspace.revision === revision;
    const workspace = isCurrent ? known.workspace : await findWorkspace(this.db, id);
    if (!workspace) return undefined;
    const setup = {
      workspace,
      proxy,
      endpoint: isCurrent ? known.endpoint : await readEndpoint(this.db, id),
    };
    this.seen.set(id, setup);
    return setup;
  }
}

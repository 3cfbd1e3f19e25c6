import { setTimeout as delay } from "node:timers/promises";
import { Queues } from "../../base/queues.ts";
import { capitalize } from "../../base/text.ts";
import type { McpStatus } from "../../contract/mcp.ts";
import type { McpConnection } from "../../tools/mcp/connection.ts";
import { McpPool } from "../../tools/mcp/pool.ts";
import { type McpResult, mcpFailure, type Target } from "../../tools/mcp/target.ts";
import type { McpServer } from "../../workspace/mcp.ts";
import { requireAllowedUpstream } from "../access.ts";
import { ApiError, isApiError } from "../errors.ts";
import type { Settings } from "../settings.ts";
import { entryProblem, readMcpConfig } from "./config.ts";

/** A server that announces changes without end is listed no more often than this. */
const FOLLOW_GAP_MS = 500;

/** The one way to a workspace's MCP servers: it applies the rules of trust, and holds the connections. */
export class McpHub {
  private readonly pool = new McpPool((key) => this.follow(key));
  private readonly listings = new Queues();
  /** The servers whose announced change is waiting its turn. Further announcements add nothing to it. */
  private readonly announced = new Set<string>();
  private readonly followedAt = new Map<string, number>();
  private isClosed = false;
  /** The tokens typed in the page. They exist only here, in memory, each bound to its address. */
  private readonly tokens = new Map<string, string>();

  /** `onToolsChanged` gets the `keyOf` a server whose tools may have changed. */
  constructor(
    private readonly settings: Settings,
    private readonly onToolsChanged: (key: string) => Promise<void>,
  ) {}

  /** Does `task` after this server's earlier listings have been saved, so that an older never replaces a newer. */
  afterListings<Value>(server: McpServer, task: () => Promise<Value>): Promise<Value> {
    return this.listings.add(keyOf(server), task);
  }

  /** It throws an `ApiError` when the server may not be used. A `token` that works is kept for later uses. */
  async use<Value>(
    server: McpServer,
    work: (connection: McpConnection) => Promise<McpResult<Value>>,
    token?: string,
  ): Promise<McpResult<Value>> {
    const result = await this.pool.use(keyOf(server), await this.targetOf(server, token), work);
    if (result.ok && token) this.tokens.set(keyOf(server), token);
    return result.ok
      ? result
      : { ...result, error: `The MCP server '${server.name}' failed: ${result.error}` };
  }

  async statusOf(server: McpServer): Promise<McpStatus> {
    const { name } = server;
    if (server.unconfirmed) return { name, state: "unconfirmed" };
    try {
      await this.targetOf(server);
    } catch (error) {
      if (!isApiError(error)) throw error;
      if (error.code !== "token-required") return { name, state: "failed", detail: error.message };
      return {
        name,
        state: "needs-token",
        detail: "Tokens are never stored, and Toolgate no longer has this one.",
      };
    }
    const report = this.pool.report(keyOf(server));
    if (!report) return { name, state: "idle" };
    if (report.ok) return { name, state: "connected", detail: report.value };
    const detail = capitalize(report.error);
    return { name, state: report.unauthorized && server.url ? "needs-token" : "failed", detail };
  }

  /** Refuses a server whose typed token this process does not have. */
  requireToken(server: McpServer): void {
    if (!server.tokenId || this.tokens.has(keyOf(server))) return;
    const message = `The token for the MCP server '${server.name}' was not stored. Enter it again in the Catalog, under MCP.`;
    throw new ApiError("token-required", message);
  }

  /** Ends the connection and forgets the token. */
  release(server: McpServer): void {
    this.tokens.delete(keyOf(server));
    this.followedAt.delete(keyOf(server));
    this.pool.release(keyOf(server));
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.pool.close();
  }

  private follow(key: string): void {
    if (this.announced.has(key)) return;
    this.announced.add(key);
    const followed = this.listings.add(key, async () => {
      await delay(Math.max(0, (this.followedAt.get(key) ?? 0) + FOLLOW_GAP_MS - Date.now()));
      this.announced.delete(key);
      if (!this.isClosed) await this.onToolsChanged(key).finally(() => this.followedAt.set(key, Date.now()));
    });
    followed.catch(
      (error) => this.isClosed || console.error("Could not follow an MCP server's tools:", error),
    );
  }

  private async targetOf(server: McpServer, typed?: string): Promise<Target> {
    const { name, url } = server;
    if (server.unconfirmed) {
      const message = `The MCP server '${name}' came with an import. Confirm it in the Catalog, under MCP.`;
      throw new ApiError("unconfirmed", message);
    }
    if (url === undefined) return this.configured(name);
    requireAllowedUpstream(url, this.settings);
    if (!typed) this.requireToken(server);
    const token = typed || this.tokens.get(keyOf(server));
    return { url, headers: token ? { authorization: `Bearer ${token}` } : {} };
  }

  private async configured(name: string): Promise<Target> {
    const { path } = this.settings.mcpConfig;
    const config = await readMcpConfig(this.settings.mcpConfig);
    if (!config.ok) throw new ApiError("not-configured", config.error);
    const entry = config.value.get(name) ?? mcpFailure("It has no such entry.");
    if (entry.ok) return entry.value;
    throw new ApiError("not-configured", entryProblem(name, path, entry.error));
  }
}

/** Workspaces that name the same server, with the same token, share a connection. */
export function keyOf({ name, url, tokenId }: McpServer): string {
  return JSON.stringify(url === undefined ? [name] : [url, tokenId]);
}

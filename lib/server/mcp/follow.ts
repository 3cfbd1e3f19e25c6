import { stringifyExact } from "../../base/json/exact.ts";
import { isSame } from "../../base/json/value.ts";
import { CONFIG_KEY } from "../../store/runs.ts";
import { keepSnapshot } from "../../store/snapshots.ts";
import { findWorkspace, idsWithMcpServers } from "../../store/workspaces.ts";
import type { McpServer } from "../../workspace/mcp.ts";
import { runsOn } from "../../workspace/mcp-tools.ts";
import type { RunConfig, Workspace } from "../../workspace/schema.ts";
import { isApiError } from "../errors.ts";
import type { Services } from "../services.ts";
import { changeWorkspace } from "../workspaces.ts";
import { keyOf } from "./hub.ts";
import { readListing, type ToolListing } from "./listing.ts";
import { mergeAnnounced } from "./merge-announced.ts";

/** Brings a server's changed tools into each workspace that uses it. A listing that fails changes nothing. */
export async function followServer(services: Services, key: string): Promise<void> {
  const serversIn = ({ mcpServers }: Workspace): McpServer[] =>
    mcpServers.filter((server) => !server.unconfirmed && keyOf(server) === key);
  let listing: ToolListing | undefined;
  const merged = (workspace: Workspace, latest: ToolListing): Workspace =>
    serversIn(workspace).reduce((each, server) => mergeAnnounced(each, server, latest), workspace);

  for (const id of await idsWithMcpServers(services.db)) {
    const workspace = await findWorkspace(services.db, id);
    const [server] = workspace ? serversIn(workspace) : [];
    if (!workspace || !server) continue;
    try {
      if (!listing) {
        const listed = await services.mcp.use(server, (connection) => connection.listTools());
        if (!listed.ok) return;
        listing = readListing(listed.value);
      }
      const latest = listing;
      if (!isSame(merged(workspace, latest), workspace))
        await changeWorkspace(services, id, (current) => merged(current, latest));
    } catch (error) {
      // The workspace is gone or full, or may no longer use the server. A refresh says which.
      if (!isApiError(error)) throw error;
    }
  }
}

/**
 * A run's configuration with the tools of each server that has changed its list since, which becomes the run's own.
 * A call such as `enable_toolset` is of no use to a model that is not then offered the tools.
 */
export async function followInRun(
  { db, mcp }: Services,
  run: { id: string; workspaceId: string },
  config: RunConfig,
): Promise<RunConfig> {
  const servers = config.mcpServers.filter(({ listed }) => listed);
  if (servers.length === 0) return config;
  await Promise.all(servers.map((server) => mcp.afterListings(server, async () => {})));
  const workspace = await findWorkspace(db, run.workspaceId);
  let next = config;
  for (const server of servers) {
    const now = workspace?.mcpServers.find(
      (each) => each.name === server.name && keyOf(each) === keyOf(server),
    );
    if (!workspace || !now || now.unconfirmed || isSame(now.listed, server.listed)) continue;
    const others = next.tools.filter((tool) => !runsOn(tool, server.name));
    const taken = new Set(others.map(({ name }) => name));
    const own = workspace.tools.filter((tool) => runsOn(tool, server.name) && !taken.has(tool.name));
    const mcpServers = next.mcpServers.map((each) => (each === server ? now : each));
    next = { ...next, tools: [...others, ...own], mcpServers };
  }
  if (next !== config) await keepSnapshot(db, { runId: run.id, key: CONFIG_KEY, text: stringifyExact(next) });
  return next;
}

import { basename } from "node:path";
import type { McpOverview } from "../../contract/mcp.ts";
import type { Target } from "../../tools/mcp/target.ts";
import type { Services } from "../services.ts";
import { getWorkspace } from "../workspaces.ts";
import { readMcpConfig } from "./config.ts";

/** What the operator offers, and the state of a workspace's servers. It contacts none of them. */
export async function getMcpOverview(services: Services, id: string): Promise<McpOverview> {
  const { mcpServers, revision } = await getWorkspace(services, id);
  const { mcpConfig } = services.settings;
  const config = await readMcpConfig(mcpConfig);
  const configured = [...(config.ok ? config.value : [])].map(([name, entry]) =>
    entry.ok ? { name, summary: summaryOf(entry.value) } : { name, problem: entry.error },
  );
  return {
    revision,
    config: { path: mcpConfig.path, problem: config.ok ? undefined : config.error, servers: configured },
    servers: await Promise.all(mcpServers.map((server) => services.mcp.statusOf(server))),
  };
}

function summaryOf(target: Target): string {
  return "url" in target ? new URL(target.url).origin : `stdio · ${basename(target.command)}`;
}

import type { McpBehavior, McpServer } from "./mcp.ts";
import type { WorkspaceTool } from "./schema.ts";

export type McpTool = WorkspaceTool & { behavior: McpBehavior };

export function runsOn(tool: WorkspaceTool, server: string): tool is McpTool {
  return tool.behavior?.type === "mcp" && tool.behavior.server === server;
}

export function toolsOn(tools: readonly WorkspaceTool[], server: string): McpTool[] {
  return tools.filter((tool) => runsOn(tool, server));
}

/** The server's tools that the user has removed from the catalog, or given another behaviour. */
export function leftOutOf(tools: readonly WorkspaceTool[], { name, listed = [] }: McpServer): string[] {
  const present = new Set(toolsOn(tools, name).map(({ behavior }) => behavior.tool));
  return listed.map((tool) => tool.name).filter((tool) => !present.has(tool));
}

import { isSame, objectOr } from "../../base/json/value.ts";
import { capitalize } from "../../base/text.ts";
import type { McpChange } from "../../contract/mcp.ts";
import { applyEdit } from "../../workspace/apply-edit.ts";
import type { ListedTool, McpBehavior, McpServer } from "../../workspace/mcp.ts";
import { type McpTool, runsOn, toolsOn } from "../../workspace/mcp-tools.ts";
import type { Workspace, WorkspaceTool } from "../../workspace/schema.ts";
import { digestsOf, type OfferedTool, type ToolListing } from "./listing.ts";

type MergedTool = { tool: WorkspaceTool; change?: McpChange };

/**
 * Brings a server's tools in the catalog into line with its listing. Only what the server has changed since
 * the last listing is written, so the user's edits stay, and a tool that they removed stays out.
 */
export function mergeListing(
  workspace: Workspace,
  server: McpServer,
  { offered, skipped }: ToolListing,
  { restore = false } = {},
): { workspace: Workspace; changes: McpChange[] } {
  const before = new Map(server.listed?.map((tool) => [tool.name, tool]));
  const offers = new Map(offered.map((offer) => [offer.name, offer]));
  const own = toolsOn(workspace.tools, server.name);
  const gone = own.filter(({ behavior }) => !offers.has(behavior.tool)).map(({ name }) => name);
  const rest = withoutTools(workspace, gone);

  const merged = new Map<string, MergedTool>();
  for (const tool of rest.tools) {
    const offer = runsOn(tool, server.name) && offers.get(tool.behavior.tool);
    merged.set(tool.name, offer ? update(tool as McpTool, offer, before.get(offer.name), server) : { tool });
  }
  const present = new Set(own.map(({ behavior }) => behavior.tool));
  for (const offer of offered) {
    if (present.has(offer.name) || (before.has(offer.name) && !restore)) continue;
    const holder = merged.get(offer.name)?.tool;
    const added =
      holder && isDefinitionOf(holder, offer)
        ? link(holder, offer, server)
        : add(offer, server, (name) => merged.has(name) || (name !== offer.name && offers.has(name)));
    merged.set(added.tool.name, added);
  }

  const tools = [...merged.values()].map(({ tool }) => tool);
  return {
    workspace: withServer(
      { ...rest, tools },
      { ...server, listed: offered.map(digestsOf), deferred: undefined },
    ),
    changes: [
      ...[...merged.values()].flatMap(({ change }) => change ?? []),
      ...gone.map((name): McpChange => ({ kind: "removed", name })),
      ...skipped,
    ],
  };
}

function add(offer: OfferedTool, server: McpServer, isTaken: (name: string) => boolean): MergedTool {
  const { description, parameters } = offer;
  const prefixed = `${server.name.replace(/[^\w-]+/g, "_")}_${offer.name}`;
  let name = isTaken(offer.name) ? prefixed : offer.name;
  for (let count = 2; isTaken(name); count++) name = `${prefixed}_${count}`;
  return {
    tool: { name, description, parameters, group: server.name, ...binding(offer, server) },
    change:
      name === offer.name
        ? { kind: "added", name }
        : { kind: "renamed", name, detail: `The catalog already has a tool named '${offer.name}'` },
  };
}

/** Whether a tool has no behaviour and the same parameter names, as one imported from this server's listing does. */
export function isDefinitionOf(tool: WorkspaceTool, offer: OfferedTool): boolean {
  const namesIn = ({ parameters }: Pick<OfferedTool, "parameters">): string[] =>
    Object.keys(objectOr(parameters?.properties)).sort();
  return !tool.behavior && tool.kind !== "trigger" && isSame(namesIn(tool), namesIn(offer));
}

function link(tool: WorkspaceTool, offer: OfferedTool, server: McpServer): MergedTool {
  const { name, description = offer.description } = tool;
  return {
    tool: { ...tool, description, parameters: offer.parameters, ...binding(offer, server) },
    change: { kind: "linked", name },
  };
}

function update(
  tool: McpTool,
  offer: OfferedTool,
  before: ListedTool | undefined,
  server: McpServer,
): MergedTool {
  // An imported tool may name a server that is connected later. The file's `needsApproval` is not trusted.
  if (!before) return link(tool, offer, server);
  const [now, mine] = [digestsOf(offer), digestsOf(tool)];
  const next: WorkspaceTool = { ...tool };
  const changed: string[] = [];
  for (const part of ["description", "parameters"] as const) {
    if (now[part] === before[part] || now[part] === mine[part]) continue;
    Object.assign(next, { [part]: offer[part] });
    changed.push(`new ${part}${mine[part] === before[part] ? "" : ", replacing your edit"}`);
  }
  if (offer.readOnly !== Boolean(tool.behavior.readOnly)) {
    const { behavior, needsApproval } = binding(offer, server);
    Object.assign(next, { behavior }, server.trustReadOnly && { needsApproval });
    changed.push(offer.readOnly ? "now marked read-only" : "no longer marked read-only");
  }
  const detail = capitalize(changed.join("; "));
  return { tool: next, change: detail ? { kind: "updated", name: tool.name, detail } : undefined };
}

export function binding({ name, readOnly }: OfferedTool, server: McpServer) {
  const behavior: McpBehavior = {
    type: "mcp",
    server: server.name,
    tool: name,
    ...(readOnly && { readOnly }),
  };
  return { behavior, needsApproval: !(readOnly && server.trustReadOnly) };
}

export function withTrust(workspace: Workspace, server: McpServer, trustReadOnly: boolean): Workspace {
  const tools = workspace.tools.map((tool) =>
    runsOn(tool, server.name) && tool.behavior.readOnly ? { ...tool, needsApproval: !trustReadOnly } : tool,
  );
  return withServer({ ...workspace, tools }, { ...server, trustReadOnly });
}

export function withoutServer(workspace: Workspace, name: string, keepTools: boolean): Workspace {
  const rest = { ...workspace, mcpServers: workspace.mcpServers.filter((server) => server.name !== name) };
  const own = toolsOn(rest.tools, name).map((tool) => tool.name);
  if (!keepTools) return withoutTools(rest, own);
  const tools = rest.tools.map((tool) => (runsOn(tool, name) ? { ...tool, behavior: undefined } : tool));
  return { ...rest, tools };
}

export function withServer(workspace: Workspace, server: McpServer): Workspace {
  const servers = new Map([...workspace.mcpServers, server].map((each) => [each.name, each]));
  return { ...workspace, mcpServers: [...servers.values()] };
}

function withoutTools(workspace: Workspace, names: string[]): Workspace {
  const outcome = applyEdit(workspace, { type: "remove-tools", names });
  return outcome.ok ? outcome.workspace : workspace;
}

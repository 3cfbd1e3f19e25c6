import { isSame } from "../../base/json/value.ts";
import type { ListedTool, McpServer } from "../../workspace/mcp.ts";
import { type McpTool, toolsOn } from "../../workspace/mcp-tools.ts";
import type { Workspace } from "../../workspace/schema.ts";
import { digestsOf, type OfferedTool, type ToolListing } from "./listing.ts";
import { binding, isDefinitionOf, mergeListing, withServer } from "./merge.ts";

/**
 * Merges a listing as a refresh would, but nobody asked for it and nobody reads what it did. So a change that would
 * undo an edit of the user's is left for a refresh, and its tool is named in the server's `deferred`.
 */
export function mergeAnnounced(workspace: Workspace, server: McpServer, listing: ToolListing): Workspace {
  const before = new Map(server.listed?.map((tool) => [tool.name, tool]));
  const offers = new Map(listing.offered.map((offer) => [offer.name, offer]));
  const own = toolsOn(workspace.tools, server.name);
  const present = new Set(own.map(({ behavior }) => behavior.tool));
  const named = new Set([
    ...workspace.intents.flatMap(({ allowedTools }) => allowedTools),
    ...workspace.rules.flatMap(({ tools }) => tools),
    ...workspace.tools.flatMap(({ requires = [] }) => requires),
  ]);
  const deferred = new Set<string>();

  for (const tool of own) {
    const { tool: name, readOnly = false } = tool.behavior;
    const [offer, listed] = [offers.get(name), before.get(name)];
    const losesEdit = offer
      ? replacesEdit(tool, offer, listed)
      : named.has(tool.name) || !isAsAdded(tool, listed, server);
    if (!losesEdit) continue;
    deferred.add(name);
    // The tool stands in for its own offer, so that the merge leaves it alone. A withdrawn hint still counts.
    const { description, parameters } = tool;
    offers.set(name, { name, description, parameters, readOnly: readOnly && (offer?.readOnly ?? true) });
  }
  for (const tool of workspace.tools) {
    const offer = offers.get(tool.name);
    const wouldLink =
      offer && !before.has(offer.name) && !present.has(offer.name) && isDefinitionOf(tool, offer);
    if (!wouldLink) continue;
    deferred.add(offer.name);
    offers.delete(offer.name);
  }

  const merged = mergeListing(workspace, server, { offered: [...offers.values()], skipped: [] }).workspace;
  const listed = [
    ...[...offers.values()].flatMap((offer) =>
      deferred.has(offer.name) ? (before.get(offer.name) ?? []) : digestsOf(offer),
    ),
    // A tool that the user removed stays out, even if the server takes it away and brings it back.
    ...[...before.values()].filter(({ name }) => !offers.has(name) && !present.has(name)),
  ];
  return withServer(merged, { ...server, listed, deferred: deferred.size > 0 ? [...deferred] : undefined });
}

function replacesEdit(tool: McpTool, offer: OfferedTool, listed: ListedTool | undefined): boolean {
  if (!listed) return false;
  const [now, mine] = [digestsOf(offer), digestsOf(tool)];
  return (["description", "parameters"] as const).some(
    (part) => new Set([now[part], mine[part], listed[part]]).size === 3,
  );
}

/** Whether the tool would come back just as it is, if the server listed it again. */
function isAsAdded(tool: McpTool, listed: ListedTool | undefined, server: McpServer): boolean {
  const { description, parameters, ...settings } = tool;
  const offer = { name: tool.behavior.tool, readOnly: tool.behavior.readOnly ?? false };
  return (
    isSame(listed, digestsOf({ ...offer, description, parameters })) &&
    isSame(settings, { name: offer.name, group: server.name, ...binding(offer, server) })
  );
}

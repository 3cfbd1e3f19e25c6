import { randomUUID } from "node:crypto";
import type { McpAction, McpActionReply, McpChange } from "../../contract/mcp.ts";
import type { McpServer } from "../../workspace/mcp.ts";
import type { Workspace } from "../../workspace/schema.ts";
import { ApiError, notFound } from "../errors.ts";
import type { Services } from "../services.ts";
import { changeWorkspace, getWorkspace } from "../workspaces.ts";
import { readListing, type ToolListing } from "./listing.ts";
import { mergeListing, withoutServer, withTrust } from "./merge.ts";

type ActionOf<Type> = Extract<McpAction, { type: Type }>;

/** An action that fails leaves the workspace as it was. */
export async function actOnServer(
  services: Services,
  id: string,
  action: McpAction,
): Promise<McpActionReply> {
  switch (action.type) {
    case "connect":
      return { id, changes: await connect(services, id, action) };
    case "refresh":
      return { id, changes: await refresh(services, id, action) };
    case "trust":
      await changeWorkspace(services, id, (workspace) =>
        withTrust(workspace, serverIn(workspace, action.name), action.trustReadOnly),
      );
      return { id, changes: [] };
    case "disconnect": {
      const server = serverIn(await getWorkspace(services, id), action.name);
      await changeWorkspace(services, id, (workspace) =>
        withoutServer(workspace, server.name, action.keepTools ?? false),
      );
      services.mcp.release(server);
      return { id, changes: [] };
    }
  }
}

async function connect(services: Services, id: string, { name, url, token }: ActionOf<"connect">) {
  const server: McpServer = { name, url, tokenId: token ? randomUUID() : undefined };
  const asNewIn = ({ mcpServers }: Workspace): McpServer => {
    if (!mcpServers.some((other) => other.name === name)) return server;
    throw new ApiError("name-taken", `This workspace already has an MCP server named '${name}'.`);
  };
  asNewIn(await getWorkspace(services, id));
  try {
    return await services.mcp.afterListings(server, async () =>
      save(services, id, await list(services, server, token), asNewIn),
    );
  } catch (error) {
    // Mistyped addresses and tokens must not pile up. A configured server may be in use elsewhere.
    if (url) services.mcp.release(server);
    throw error;
  }
}

async function refresh(
  services: Services,
  id: string,
  { name, token, confirm, restore }: ActionOf<"refresh">,
) {
  const stored = serverIn(await getWorkspace(services, id), name);
  const access = {
    unconfirmed: confirm === (stored.url ?? name) ? undefined : stored.unconfirmed,
    // The id stays the same, so that a run which waits for approval finds the new token.
    tokenId: stored.tokenId ?? (token ? randomUUID() : undefined),
  };
  const tried = { ...stored, ...access };
  const asItIsNowIn = (workspace: Workspace): McpServer => {
    const server = serverIn(workspace, name);
    if (server.url === stored.url) return { ...server, ...access };
    throw new ApiError("edit-conflict", `'${name}' was changed elsewhere during the refresh.`);
  };
  return services.mcp.afterListings(tried, async () => {
    const listing = await list(services, tried, token).catch((error: unknown) => {
      if (tried.url && tried.tokenId !== stored.tokenId) services.mcp.release(tried);
      throw error;
    });
    return save(services, id, listing, asItIsNowIn, restore);
  });
}

async function list({ mcp }: Services, server: McpServer, token: string | undefined): Promise<ToolListing> {
  if (token && !server.url) {
    throw new ApiError("invalid-request", "A configured server takes its credentials from the config file.");
  }
  const listed = await mcp.use(server, (connection) => connection.listTools(), token);
  if (listed.ok) return readListing(listed.value);
  throw new ApiError(listed.unauthorized && server.url ? "token-required" : "upstream-error", listed.error);
}

/** Merges into the workspace as it is by then, since a listing can take a while. */
async function save(
  services: Services,
  id: string,
  listing: ToolListing,
  serverFor: (workspace: Workspace) => McpServer,
  restore?: boolean,
): Promise<McpChange[]> {
  let changes: McpChange[] = [];
  await changeWorkspace(services, id, (current) => {
    const merged = mergeListing(current, serverFor(current), listing, { restore });
    changes = merged.changes;
    return merged.workspace;
  });
  return changes;
}

function serverIn({ mcpServers }: Workspace, name: string): McpServer {
  return mcpServers.find((server) => server.name === name) ?? notFound("MCP server", name);
}

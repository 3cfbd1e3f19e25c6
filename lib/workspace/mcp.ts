import * as z from "zod";
import { LIMITS } from "../base/limits.ts";
import { namedList } from "../validator/schema.ts";

const MOST_SERVERS = 50;

export const mcpServerNameSchema = z.string().trim().min(1, "A server needs a name").max(100);

export const mcpUrlSchema = z
  .url({ protocol: /^https?$/, error: "Expected an http or https address", abort: true })
  .max(2048)
  .refine((address) => {
    const url = new URL(address);
    return url.href === url.origin + url.pathname;
  }, "An address is saved and exported, so it cannot hold a user, a password or a query. Give a token, or put the server in the MCP config file");

/** Hashes of a tool as the server last listed it, for telling the server's changes from the user's edits. */
const listedToolSchema = z.object({ name: z.string(), description: z.string(), parameters: z.string() });

/** An MCP server that a workspace takes tools from. It holds neither a command nor a secret. */
export const mcpServerSchema = z.object({
  name: mcpServerNameSchema,
  /** Without one, it is the server of this name in the operator's config file. */
  url: mcpUrlSchema.optional(),
  /** The tools that it marks as read-only run without approval. */
  trustReadOnly: z.boolean().optional(),
  /** It came with an import, and is not contacted until the user agrees. */
  unconfirmed: z.boolean().optional(),
  /** Names the token that was typed for it, which exists only in a server's memory. */
  tokenId: z.string().max(100).optional(),
  listed: z.array(listedToolSchema).max(LIMITS.tools).optional(),
  /** The tools that it has changed or removed since, in a way that would undo an edit. They wait for a refresh. */
  deferred: z.array(z.string()).max(LIMITS.tools).optional(),
});

export const mcpServersSchema = namedList(mcpServerSchema, MOST_SERVERS, "MCP server");

export const mcpBehaviorSchema = z.object({
  type: z.literal("mcp"),
  server: mcpServerNameSchema,
  /** The tool's name on that server, whatever the catalog calls it. */
  tool: z.string().min(1).max(LIMITS.toolNameLength),
  /** The server's own claim. */
  readOnly: z.boolean().optional(),
});

export type McpServer = z.infer<typeof mcpServerSchema>;
export type McpBehavior = z.infer<typeof mcpBehaviorSchema>;
export type ListedTool = z.infer<typeof listedToolSchema>;

/** Drops the fields that belong to one installation, so that importing and exporting a file leaves it unchanged. */
export function serversForExport(servers: readonly McpServer[]): McpServer[] {
  return servers.map(({ unconfirmed, tokenId, deferred, ...server }) => server);
}

/** Even a server from the config file needs confirming: an imported file must not run the operator's tools unasked. */
export function serversFromImport(servers: readonly McpServer[]): McpServer[] {
  return serversForExport(servers).map((server) => ({ ...server, unconfirmed: true }));
}

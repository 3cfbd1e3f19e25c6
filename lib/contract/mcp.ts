import * as z from "zod";
import { mcpUrlSchema, mcpServerNameSchema as name } from "../workspace/mcp.ts";

/** Sent to the server as a bearer token, and never stored. */
const token = z
  .string()
  .trim()
  .max(8192)
  .transform((text) => text.replace(/^Bearer +/i, ""))
  .refine((text) => /^[!-~]*$/.test(text), "A token holds only printable ASCII characters, and no spaces")
  .optional();

export const mcpActionSchema = z.discriminatedUnion("type", [
  /** Without `url`, the server of that name in the config file. Strict, so that a `command` is refused. */
  z.strictObject({ type: z.literal("connect"), name, url: mcpUrlSchema.optional(), token }),
  z.strictObject({
    type: z.literal("refresh"),
    name,
    token,
    confirm: z
      .string()
      .optional()
      .describe("Agrees to use an imported server: its address as it was shown, or its name if it has none."),
    restore: z
      .boolean()
      .optional()
      .describe("Also brings back the tools that the user removed from the catalog."),
  }),
  z.strictObject({ type: z.literal("trust"), name, trustReadOnly: z.boolean() }),
  /** With `keepTools`, its tools stay in the catalog as mocks. */
  z.strictObject({ type: z.literal("disconnect"), name, keepTools: z.boolean().optional() }),
]);

/** What connecting or refreshing changed for one tool. */
const mcpChangeSchema = z.object({
  kind: z.enum(["added", "linked", "renamed", "updated", "removed", "skipped"]),
  name: z.string(),
  detail: z.string().optional(),
});

export const mcpActionReplySchema = z.object({ id: z.string(), changes: z.array(mcpChangeSchema) });

const mcpStatusSchema = z.object({
  name: z.string(),
  state: z
    .enum(["connected", "idle", "failed", "needs-token", "unconfirmed"])
    .describe("An `idle` server is connected to when a call needs it."),
  detail: z
    .string()
    .optional()
    .describe("What went wrong; or, once connected, the server's own name and version."),
});

/** An entry of the config file, without its arguments, environment, path or headers: any may hold a secret. */
const configuredSchema = z.object({
  name: z.string(),
  summary: z.string().optional(),
  problem: z.string().optional(),
});

export const mcpOverviewSchema = z.object({
  revision: z.int().describe("The workspace's, which rises when a server announces other tools."),
  config: z.object({ path: z.string(), problem: z.string().optional(), servers: z.array(configuredSchema) }),
  servers: z.array(mcpStatusSchema),
});

export type McpAction = z.infer<typeof mcpActionSchema>;
export type McpChange = z.infer<typeof mcpChangeSchema>;
export type McpActionReply = z.infer<typeof mcpActionReplySchema>;
export type McpStatus = z.infer<typeof mcpStatusSchema>;
export type McpOverview = z.infer<typeof mcpOverviewSchema>;

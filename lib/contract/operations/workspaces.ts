import * as z from "zod";
import { workspaceSchema } from "../../workspace/schema.ts";
import { mcpActionReplySchema, mcpActionSchema, mcpOverviewSchema } from "../mcp.ts";
import { idReplySchema, storedWorkspaceSchema, workspaceSummarySchema } from "../replies.ts";
import { copyWorkspaceRequestSchema, editWorkspaceRequestSchema } from "../requests.ts";
import { importPreviewSchema } from "../transfer.ts";
import type { Operations } from "./operation.ts";

export const WORKSPACES = {
  listWorkspaces: {
    method: "GET",
    path: "/api/workspaces",
    summary: "List the workspaces",
    reply: z.object({ workspaces: z.array(workspaceSummarySchema) }),
  },
  createWorkspace: {
    method: "POST",
    path: "/api/workspaces",
    summary: "Create a workspace",
    description: "A tool whose schema cannot be used is refused.",
    body: workspaceSchema,
    errors: ["busy"],
    status: 201,
    reply: idReplySchema,
  },
  getWorkspace: {
    method: "GET",
    path: "/api/workspaces/{id}",
    summary: "Get a workspace",
    reply: storedWorkspaceSchema,
  },
  editWorkspace: {
    method: "PATCH",
    path: "/api/workspaces/{id}",
    changesProxy: true,
    summary: "Edit a workspace",
    description: "The edits of a request apply together or not at all, and edits from two clients add up.",
    body: editWorkspaceRequestSchema,
    reply: storedWorkspaceSchema,
    errors: ["edit-conflict", "name-taken", "busy"],
  },
  deleteWorkspace: {
    method: "DELETE",
    path: "/api/workspaces/{id}",
    changesProxy: true,
    summary: "Delete a workspace, and keep its runs",
    reply: idReplySchema,
  },
  copyWorkspace: {
    method: "POST",
    path: "/api/workspaces/{id}/copies",
    summary: "Copy a workspace",
    body: copyWorkspaceRequestSchema,
    status: 201,
    reply: idReplySchema,
  },
  copySample: {
    method: "POST",
    path: "/api/samples/{id}/copies",
    summary: "Create a workspace from a sample as it ships",
    body: copyWorkspaceRequestSchema,
    status: 201,
    reply: idReplySchema,
  },
  previewCatalog: {
    method: "POST",
    path: "/api/imports/preview",
    summary: "Read the tools or the workspace in a file",
    description: "Nothing is stored. A file that cannot be read is answered with status 200 and `ok: false`.",
    body: "file",
    reply: importPreviewSchema,
  },
  listMcpServers: {
    method: "GET",
    path: "/api/workspaces/{id}/mcp",
    summary: "List a workspace's MCP servers, and those in the config file",
    reply: mcpOverviewSchema,
  },
  changeMcpServer: {
    method: "POST",
    path: "/api/workspaces/{id}/mcp",
    changesProxy: true,
    summary: "Connect, refresh, trust or disconnect an MCP server",
    body: mcpActionSchema,
    reply: mcpActionReplySchema,
    errors: [
      "forbidden-upstream",
      "edit-conflict",
      "name-taken",
      "not-configured",
      "token-required",
      "unconfirmed",
      "upstream-error",
    ],
  },
} as const satisfies Operations;

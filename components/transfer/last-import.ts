import type { WorkspaceTool } from "@/lib/workspace/schema.ts";

/** What it takes to undo a workspace's last import. It is kept for as long as the tab, through reloads. */
export type LastImport = { summary: string; before: WorkspaceTool[]; after: WorkspaceTool[] };

export const lastImportKey = (workspaceId: string): string => `last-import:${workspaceId}`;

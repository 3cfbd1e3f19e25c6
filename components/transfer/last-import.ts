import { undoImport } from "@/lib/formats/plan-import.ts";
import type { Edit } from "@/lib/workspace/edits.ts";
import type { Workspace, WorkspaceTool } from "@/lib/workspace/schema.ts";

/** What it takes to undo a workspace's last import. It is kept for as long as the tab, through reloads. */
export type LastImport = {
  summary: string;
  before: WorkspaceTool[];
  after: WorkspaceTool[];
  /** The rules at the time of the import. */
  intents?: Workspace["intents"];
};

export const lastImportKey = (workspaceId: string): string => `last-import:${workspaceId}`;

/**
 * The edits that take an import back. The tools that go are also taken out of rules and prerequisites, except
 * where they were named before the import, as by a rule that was written ahead of its tools.
 */
export function undoEdits(workspace: Workspace, last: LastImport): Edit[] {
  const restored = undoImport(workspace.tools, last.before, last.after);
  const removed = new Set(workspace.tools.map(({ name }) => name));
  for (const { name } of restored) removed.delete(name);
  const pruned = (names: string[], earlier: string[] = []): string[] =>
    names.filter((name) => !removed.has(name) || earlier.includes(name));

  const required = new Map(last.before.map(({ name, requires }) => [name, requires]));
  const allowed = new Map(last.intents?.map(({ name, allowedTools }) => [name, allowedTools]));
  const tools = restored.map((tool) =>
    tool.requires ? { ...tool, requires: pruned(tool.requires, required.get(tool.name)) } : tool,
  );
  const intents = workspace.intents.map((rule) => ({
    ...rule,
    allowedTools: pruned(rule.allowedTools, allowed.get(rule.name)),
  }));
  return [
    { type: "set-tools", tools },
    { type: "set-intents", intents, base: workspace.intents },
  ];
}

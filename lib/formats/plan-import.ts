import { isSame } from "../base/json/value.ts";
import type { WorkspaceTool } from "../workspace/schema.ts";
import type { Format } from "./formats.ts";
import { ownNamesFor, withOwnSpelling } from "./round-trip.ts";
import { fieldLabel, statedFields } from "./tool-fields.ts";

export type ImportMode = "merge" | "replace";

export type ToolChange = {
  status: "added" | "changed" | "unchanged" | "removed";
  /** The tool as it will be, or as it was for one that is removed. */
  tool: WorkspaceTool;
  /** How a changed tool differs, such as `changes description` and `loses aliases, approval`. */
  differences: string[];
};

/** A merge from these formats keeps a description or schema that the file omits. A provider's format removes it. */
const PARTIAL: readonly Format[] = ["csv", "tsv", "toolgate"];

/**
 * What an import does to each tool. A merge keeps whatever the file does not state, such as mocks and approval. An
 * empty cell in a table's column states that the tool has no such value.
 */
export function planImport(
  current: readonly WorkspaceTool[],
  { format, tools, columns = [] }: { format: Format; tools: readonly WorkspaceTool[]; columns?: string[] },
  mode: ImportMode,
): ToolChange[] {
  const existing = new Map(current.map((tool) => [tool.name, tool]));
  const ownNames = mode === "merge" ? ownNamesFor(current, tools, format) : undefined;
  const stated = PARTIAL.includes(format) ? columns : ["description", "parameters"];
  const changes = tools.map((read): ToolChange => {
    const name = ownNames?.get(read.name) ?? read.name;
    const before = existing.get(name);
    existing.delete(name);
    if (!before) return { status: "added", tool: read, differences: [] };
    const kept = Object.entries(before).filter(([field]) => mode === "merge" && !stated.includes(field));
    const given = Object.entries(read).filter(([, value]) => value !== undefined);
    const tool = withOwnSpelling(before, { ...Object.fromEntries([...kept, ...given]), name }, format);
    const differences = compare(before, tool);
    return { status: differences.length > 0 ? "changed" : "unchanged", tool, differences };
  });
  if (mode === "merge") return changes;
  return [
    ...changes,
    ...[...existing.values()].map((tool): ToolChange => ({ status: "removed", tool, differences: [] })),
  ];
}

function compare(before: WorkspaceTool, after: WorkspaceTool): string[] {
  const [old, next] = [statedFields(before), statedFields(after)];
  const kinds = {
    loses: [...old.keys()].filter((field) => !next.has(field)),
    changes: [...old.keys()].filter((field) => next.has(field) && !isSame(old.get(field), next.get(field))),
    gains: [...next.keys()].filter((field) => !old.has(field)),
  };
  return Object.entries(kinds).flatMap(([verb, fields]) =>
    fields.length > 0 ? `${verb} ${fields.map(fieldLabel).join(", ")}` : [],
  );
}

/** The catalog with an import taken back. A tool that has been added, edited or deleted since stays as it is now. */
export function undoImport(
  current: readonly WorkspaceTool[],
  before: readonly WorkspaceTool[],
  after: readonly WorkspaceTool[],
): WorkspaceTool[] {
  const byName = (tools: readonly WorkspaceTool[]) => new Map(tools.map((tool) => [tool.name, tool]));
  const [now, old, imported] = [byName(current), byName(before), byName(after)];
  return [...new Set([...old.keys(), ...now.keys()])].flatMap(
    (name) => (isSame(now.get(name), imported.get(name)) ? old : now).get(name) ?? [],
  );
}

import { isSame } from "../workspace/apply-edit.ts";
import type { WorkspaceTool } from "../workspace/schema.ts";
import type { Format } from "./formats.ts";
import { fieldLabel, statedFields } from "./tool-fields.ts";

export type ImportMode = "merge" | "replace";

export type Change = {
  status: "added" | "changed" | "unchanged" | "removed";
  /** The tool as it will be, or as it was for one that is removed. */
  tool: WorkspaceTool;
  before?: WorkspaceTool;
  /** The labels of the fields that differ. */
  fields: string[];
};

/** In these, a missing description or schema is only not given. In a provider's format it means that there is none. */
const PARTIAL: readonly Format[] = ["csv", "tsv", "toolgate"];

/** What an import does to each tool. A merge keeps whatever the file does not state, such as mocks and approval. */
export function planImport(
  current: readonly WorkspaceTool[],
  imported: { format: Format; tools: readonly WorkspaceTool[] },
  mode: ImportMode,
): Change[] {
  const existing = new Map(current.map((tool) => [tool.name, tool]));
  const changes = imported.tools.map((incoming): Change => {
    const before = existing.get(incoming.name);
    existing.delete(incoming.name);
    if (!before) return { status: "added", tool: incoming, fields: [] };
    const { description, parameters, ...settings } = before;
    const kept = PARTIAL.includes(imported.format) ? before : settings;
    const tool = mode === "merge" ? { ...kept, ...incoming } : incoming;
    const fields = differences(before, tool);
    return { status: fields.length > 0 ? "changed" : "unchanged", tool, before, fields };
  });
  if (mode === "merge") return changes;
  return [
    ...changes,
    ...[...existing.values()].map((tool): Change => ({ status: "removed", tool, fields: [] })),
  ];
}

function differences(first: WorkspaceTool, second: WorkspaceTool): string[] {
  const [one, other] = [statedFields(first), statedFields(second)];
  return [...new Set([...one.keys(), ...other.keys()])]
    .filter((field) => !isSame(one.get(field), other.get(field)))
    .map(fieldLabel);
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

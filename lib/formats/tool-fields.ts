import type { WorkspaceTool } from "../workspace/schema.ts";

const LABELS: Record<string, string> = {
  requires: "prerequisites",
  needsApproval: "approval",
  behavior: "behaviour",
};

/** What the screens call a tool's field. */
export function fieldLabel(field: string): string {
  return LABELS[field] ?? field;
}

/** The fields that a tool sets. `false`, an empty list and the default kind count as not set. */
export function statedFields(tool: WorkspaceTool): Map<string, unknown> {
  return new Map(
    Object.entries(tool).filter(
      ([field, value]) =>
        (Array.isArray(value) ? value.length > 0 : value) && !(field === "kind" && value === "action"),
    ),
  );
}

import { isSame } from "@/lib/base/json/value.ts";
import { withoutRemoved } from "@/lib/workspace/references.ts";
import type { WorkspaceTool } from "@/lib/workspace/schema.ts";
import { withTyped } from "../../ui/typed-list.ts";
import { type BehaviorForm, behaviorFormOf, behaviorOf } from "../behavior/behavior-form.ts";
import { jsonText, parseJsonObject } from "../json-text.ts";

/** Names, and the one that is still being typed. */
type NameList = { entries: string[]; typed: string };

/** A tool as its editor holds it. JSON is kept as the text that was typed, which may not parse yet. */
type ToolForm = {
  name: string;
  description: string;
  group: string;
  kind: NonNullable<WorkspaceTool["kind"]>;
  parameters: string;
  aliases: NameList;
  requires: NameList;
  needsApproval: boolean;
  references: Record<string, boolean>;
  behavior: BehaviorForm;
};

export type ToolFieldsProps = { form: ToolForm; change(changes: Partial<ToolForm>): void };

export function formOf(tool: WorkspaceTool): ToolForm {
  return {
    name: tool.name,
    description: tool.description ?? "",
    group: tool.group ?? "",
    kind: tool.kind ?? "action",
    parameters: jsonText(tool.parameters),
    aliases: { entries: tool.aliases ?? [], typed: "" },
    requires: { entries: tool.requires ?? [], typed: "" },
    needsApproval: tool.needsApproval ?? false,
    references: tool.references ?? {},
    behavior: behaviorFormOf(tool.behavior),
  };
}

/** The tool that a form without errors describes. A field that was not touched stays exactly as saved. */
export function toolOf(form: ToolForm, saved: WorkspaceTool = { name: "" }): WorkspaceTool {
  const parsed = parseJsonObject(form.parameters);
  const parameters = parsed.ok ? parsed.value : saved.parameters;
  const references = withoutRemoved({ name: form.name, parameters, references: form.references }, saved);
  const read: Pick<WorkspaceTool, keyof ToolForm> = {
    name: form.name.trim(),
    description: form.description.trim() || undefined,
    group: form.group.trim() || undefined,
    kind: form.kind,
    parameters,
    aliases: namesOf(form.aliases),
    requires: namesOf(form.requires),
    needsApproval: form.needsApproval,
    references: Object.keys(references).length > 0 ? references : undefined,
    behavior: behaviorOf(form.behavior),
  };
  const before = formOf(saved);
  const touched = (Object.keys(read) as (keyof ToolForm)[]).filter(
    (field) => !isSame(field === "references" ? references : form[field], before[field]),
  );
  return { ...saved, ...Object.fromEntries(touched.map((field) => [field, read[field]])) };
}

function namesOf({ entries, typed }: NameList): string[] | undefined {
  const names = withTyped(entries, typed);
  return names.length > 0 ? names : undefined;
}

import { isGlob, matchesGlob } from "@/lib/base/glob.ts";
import { LIMITS } from "@/lib/base/limits.ts";
import { PROVIDER_NAMES, refusedPart } from "@/lib/formats/provider-names.ts";
import type { Workspace } from "@/lib/workspace/schema.ts";
import { Field, Input, Textarea } from "../../ui/field.tsx";
import { GroupField } from "../group-field.tsx";
import { describeReferences } from "./references.ts";
import type { ToolFieldsProps } from "./tool-form.ts";

type Props = ToolFieldsProps & { workspace: Workspace; savedName: string; nameError: string | undefined };

export function DefinitionFields({ form, change, workspace, savedName, nameError }: Props) {
  return (
    <div className="grid gap-3 @lg:grid-cols-[2fr_1fr]">
      <Field label="Name" error={nameError} hint={consequencesOf(form.name.trim(), savedName, workspace)}>
        {(control) => (
          <Input
            {...control}
            mono
            autoFocus={savedName === ""}
            maxLength={LIMITS.toolNameLength}
            placeholder="get_weather"
            value={form.name}
            onChange={(event) => change({ name: event.target.value })}
          />
        )}
      </Field>
      <GroupField tools={workspace.tools} value={form.group} onChange={(group) => change({ group })} />
      <Field label="Description" className="col-span-full">
        {(control) => (
          <Textarea
            {...control}
            placeholder="What it does, and when a model should choose it"
            value={form.description}
            onChange={(event) => change({ description: event.target.value })}
          />
        )}
      </Field>
    </div>
  );
}

/** What else changes if the tool is saved under a new name. */
function consequencesOf(name: string, savedName: string, workspace: Workspace): string | undefined {
  if (name === "" || name === savedName) return undefined;
  const refusers = Object.entries(PROVIDER_NAMES).filter(([, rule]) => refusedPart(name, rule));
  const references = describeReferences(workspace, new Set([savedName]));
  const left = workspace.intents.filter(({ allowedTools }) => {
    const globs = allowedTools.filter(isGlob);
    const selects = (tool: string): boolean => globs.some((glob) => matchesGlob(glob, tool));
    return savedName !== "" && !allowedTools.includes(savedName) && selects(savedName) && !selects(name);
  });
  const sentences = [
    references && `Saving also renames it in ${references}.`,
    left.length > 0 && `It will no longer match the globs of: ${left.map((rule) => rule.name).join(", ")}.`,
    refusers.length > 0 && `Refused as a name by ${refusers.map(([provider]) => provider).join(", ")}.`,
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}

import {
  Braces,
  FolderLock,
  Gauge,
  Hash,
  ListChecks,
  type LucideIcon,
  Milestone,
  RefreshCwOff,
} from "lucide-react";
import { type ReactNode, useId } from "react";
import { plainNumber } from "@/lib/base/json/numbers.ts";
import { isSame } from "@/lib/base/json/value.ts";
import { clip } from "@/lib/base/text.ts";
import { Chip } from "../../ui/chip.tsx";
import { ChipField } from "../../ui/chip-field.tsx";
import { Field, Input, Select } from "../../ui/field.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { ChipRow, OfferChip } from "../chips.tsx";
import { type Builder, choosing, type Kind, parametersFor } from "./editing/builder.ts";
import type { Parameter } from "./editing/parameters.ts";
import { ToolSelect } from "./tool-select.tsx";

const isNoNumber = (text: string): boolean =>
  !/^-?[\d.]*$/.test(text.trim()) && plainNumber(text.trim()) === undefined;

export const KINDS: Record<Kind, { label: string; icon: LucideIcon; hint: string }> = {
  limit: {
    label: "Limit on a number",
    icon: Gauge,
    hint: "The limit itself passes, and so does a call without the parameter.",
  },
  folder: {
    label: "Path in a folder",
    icon: FolderLock,
    hint: "A path that may lead out of the folder, as by .., breaks the rule.",
  },
  values: {
    label: "Allow or forbid values",
    icon: ListChecks,
    hint: "Values must match exactly. In a list, each item counts.",
  },
  "never-after": {
    label: "Never after a tool",
    icon: Milestone,
    hint: "Any earlier call to that tool in the conversation counts, even one that failed.",
  },
  "at-most": {
    label: "At most N times",
    icon: Hash,
    hint: "Each tool is counted on its own. Calls that failed do not count.",
  },
  "no-repeat": {
    label: "No repeat of a failure",
    icon: RefreshCwOff,
    hint: "A call that failed is stopped if it comes again with the same arguments, until some call succeeds.",
  },
  custom: { label: "Custom", icon: Braces, hint: "Write any condition over tool, args, intent and calls." },
};

export function KindPicker({ value, onChange }: { value: Kind; onChange(kind: Kind): void }) {
  const name = useId();
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 text-xs font-medium">Kind of rule</legend>
      <div className="flex flex-wrap gap-1.5">
        {(Object.keys(KINDS) as Kind[]).map((kind) => {
          const { label, icon: Icon } = KINDS[kind];
          return (
            <label
              key={kind}
              className="relative flex h-7 items-center gap-1 rounded-md border bg-surface px-2 text-xs font-medium text-muted outline-accent hover:border-line-strong hover:text-ink has-checked:border-accent has-checked:bg-accent-soft has-checked:text-accent has-focus-visible:outline-2"
            >
              <input
                type="radio"
                name={name}
                checked={kind === value}
                onChange={() => onChange(kind)}
                className="absolute inset-0 size-full cursor-pointer opacity-0"
              />
              <Icon aria-hidden />
              {label}
            </label>
          );
        })}
      </div>
    </fieldset>
  );
}

type Props = {
  builder: Builder;
  parameters: readonly Parameter[];
  names: ReadonlySet<string>;
  onChange(fields: Partial<Builder>): void;
};

/** The fields of the chosen kind of rule. */
export function BuilderFields(props: Props) {
  const { builder, parameters, names, onChange } = props;
  const text = (key: "limit" | "folder" | "times", label: string, placeholder: string) => (
    <Field
      label={label}
      error={key !== "folder" && isNoNumber(builder[key]) ? "Use digits and a point only." : undefined}
    >
      {(control) => (
        <Input
          {...control}
          mono
          placeholder={placeholder}
          value={builder[key]}
          onChange={({ target }) => onChange({ [key]: target.value })}
        />
      )}
    </Field>
  );
  const choices = parameters.find(({ path }) => isSame(path, builder.parameter))?.choices.map(String) ?? [];

  const fields: Record<Kind, ReactNode> = {
    limit: (
      <>
        <ParameterField {...props} />
        <Segmented
          label="Breaks the rule"
          options={{ above: "Above", below: "Below" }}
          value={builder.side}
          onChange={(side) => onChange({ side })}
        />
        {text("limit", "Limit", "500")}
      </>
    ),
    folder: (
      <>
        <ParameterField {...props} />
        <div className="@lg:col-span-2">{text("folder", "Must be inside", "docs/")}</div>
      </>
    ),
    values: (
      <>
        <ParameterField {...props} />
        <Segmented
          label="The list is of"
          options={{ allowed: "Allowed", forbidden: "Forbidden" }}
          value={builder.mode}
          onChange={(mode) => onChange({ mode })}
        />
        <div className="col-span-full flex flex-col gap-2">
          <ChipField
            label="Values"
            hint="Enter or a comma ends a value."
            placeholder="EUR, USD"
            entries={builder.values}
            typed={builder.typedValues}
            onChange={(values, typedValues) => onChange({ values, typedValues })}
            chip={(value, remove) => <Chip text={value} tone="accent" onRemove={remove} />}
          />
          {choices.length > 0 && (
            <ChipRow
              items={choices.filter((choice) => !builder.values.includes(choice))}
              most={12}
              chip={(choice) => (
                <OfferChip
                  verb="List"
                  text={choice}
                  onClick={() => onChange({ values: [...builder.values, choice] })}
                />
              )}
            />
          )}
        </div>
      </>
    ),
    "never-after": (
      <ToolSelect
        label="Never after"
        names={names}
        value={builder.tool}
        onChange={(tool) => onChange({ tool })}
      />
    ),
    "at-most": text("times", "Times in a conversation", "1"),
    "no-repeat": null,
    custom: null,
  };

  return (
    <div className="grid gap-x-3 gap-y-2 @lg:grid-cols-3">
      {fields[builder.kind]}
      <p className="col-span-full text-xs text-muted">{KINDS[builder.kind].hint}</p>
    </div>
  );
}

/** A choice from the tools' schemas, or a typed path where they offer none. */
function ParameterField({ builder: { kind, parameter }, parameters, onChange }: Props) {
  const offered = parametersFor(kind, parameters);
  const chosen = offered.findIndex(({ path }) => isSame(path, parameter));
  const choose = (next: Pick<Parameter, "path" | "types"> | undefined) => next && onChange(choosing(next));
  return (
    <Field label="Parameter">
      {(control) =>
        offered.length > 0 ? (
          <Select
            {...control}
            value={chosen}
            onChange={({ target }) => choose(offered[Number(target.value)])}
            className="font-mono"
          >
            {chosen < 0 && <option value={-1}>{parameter.join(".") || "Choose…"}</option>}
            {offered.map(({ path }, index) => (
              <option key={JSON.stringify(path)} value={index}>
                {clip(path.join("."), 80)}
              </option>
            ))}
          </Select>
        ) : (
          <Input
            {...control}
            mono
            placeholder="order.total"
            value={parameter.join(".")}
            onChange={({ target: { value } }) => choose({ path: value ? value.split(".") : [], types: [] })}
          />
        )
      }
    </Field>
  );
}

import { Chip } from "../../ui/chip.tsx";
import { ChipField } from "../../ui/chip-field.tsx";
import { Section } from "../../ui/section.tsx";
import { Switch } from "../../ui/switch.tsx";
import type { ToolFieldsProps } from "./tool-form.ts";

const MOST_OFFERED = 5;

/** A tool's aliases, its prerequisites, and whether it needs approval. */
export function CallingSection({ form, change, names }: ToolFieldsProps & { names: ReadonlySet<string> }) {
  const { entries, typed } = form.requires;
  const wanted = typed.trim().toLowerCase();
  const offered = wanted
    ? [...names].filter(
        (name) => name !== form.name && !entries.includes(name) && name.toLowerCase().includes(wanted),
      )
    : [];

  return (
    <Section title="Calling">
      <div className="grid gap-x-6 gap-y-4 @lg:grid-cols-2">
        <ChipField
          label="Aliases"
          hint="Read as this tool when the policy repairs names."
          placeholder="Other names"
          {...form.aliases}
          onChange={(entries, typed) => change({ aliases: { entries, typed } })}
          chip={(alias, remove) => <Chip text={alias} onRemove={remove} />}
        />
        <div className="flex min-w-0 flex-col gap-1.5">
          <ChipField
            label="Prerequisites"
            hint="Must have succeeded earlier in the conversation."
            placeholder="Tool names"
            {...form.requires}
            onChange={(entries, typed) => change({ requires: { entries, typed } })}
            chip={(name, remove) => (
              <Chip
                text={name}
                onRemove={remove}
                {...(!names.has(name) && { tone: "warn", note: "unknown" })}
              />
            )}
          />
          <div className="flex flex-wrap gap-1 empty:hidden">
            {offered.slice(0, MOST_OFFERED).map((name) => (
              <button
                key={name}
                type="button"
                onClick={() => change({ requires: { entries: [...entries, name], typed: "" } })}
                className="h-6 truncate rounded border border-dashed border-line-strong px-1.5 font-mono text-xs hover:bg-sunken"
              >
                + {name}
              </button>
            ))}
          </div>
        </div>
        <Switch
          label="Needs approval"
          hint="A run waits for you before each call."
          checked={form.needsApproval}
          onChange={(needsApproval) => change({ needsApproval })}
        />
        <Switch
          label="Trigger"
          hint="Starts a workflow. A model cannot call it."
          checked={form.kind === "trigger"}
          onChange={(isTrigger) => change({ kind: isTrigger ? "trigger" : "action" })}
        />
      </div>
    </Section>
  );
}

import { Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { Insights } from "@/lib/insights/schema.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import { GATES } from "@/lib/validator/vocabulary.ts";
import { GateFields, RepairFields, StrictnessFields } from "../../policy/verdict-fields.tsx";
import { openCallRule } from "../../rules/calls/use-call-rule-draft.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Select } from "../../ui/field.tsx";
import { NumberField } from "../../ui/number-field.tsx";
import { Section } from "../../ui/section.tsx";
import { openTool } from "./tool-dialog.tsx";
import type { WhatIf } from "./use-what-if.ts";

const GROUP = "gap-2.5! px-4 py-3";

/** All that can change a verdict: tools' schemas, call rules and the policy. */
export function DraftEditors({ whatIf, all }: { whatIf: WhatIf; all: Insights }) {
  const { drafted } = whatIf;
  const policy = resolvePolicy(drafted.policy);
  const patch = (changes: Record<string, unknown>): void =>
    whatIf.edit([{ type: "patch-policy", patch: changes }]);
  // The tools that fail most come first. A wrong name is no tool.
  const tools = useMemo(() => {
    const wrong = new Set(all.problems.filter(({ gate }) => gate === "name").map(({ tool }) => tool));
    const called = all.tools.map(({ tool }) => tool).filter((name) => name && !wrong.has(name));
    return [...new Set([...called, ...drafted.tools.map(({ name }) => name)])];
  }, [all, drafted.tools]);
  const removeRule = (removed: string): void =>
    whatIf.edit([{ type: "set-rules", rules: drafted.rules.filter(({ name }) => name !== removed) }]);

  return (
    <section aria-label="Change the draft" className="min-w-0 divide-y rounded-xl border bg-surface">
      <h2 className="px-4 py-3 font-semibold">Change the draft</h2>
      {tools.length > 0 && (
        <Section title="A tool's schema" className={GROUP}>
          <Picker label="Tool" names={tools}>
            {(name) => (
              <Button icon={Pencil} aria-label="Edit the tool" onClick={() => openTool(name)}>
                Edit
              </Button>
            )}
          </Picker>
        </Section>
      )}
      <Section title="Call rules" className={GROUP}>
        <Picker label="Rule" names={drafted.rules.map(({ name }) => name)}>
          {(name) => (
            <>
              <Button icon={Pencil} aria-label="Edit the rule" onClick={() => openCallRule(name)}>
                Edit
              </Button>
              <IconButton icon={Trash2} label="Remove the rule" onClick={() => removeRule(name)} />
            </>
          )}
        </Picker>
        <Button icon={Plus} onClick={() => openCallRule()}>
          New rule
        </Button>
      </Section>
      <Section title="Strictness" className={GROUP}>
        <StrictnessFields policy={policy} patch={patch} />
        {drafted.intents.some(({ examples }) => examples?.length) && (
          <NumberField
            label="Example threshold"
            hint="A message must score above it to get an intent"
            min={0}
            max={1}
            step={0.01}
            sliderMax={1}
            value={policy.exampleThreshold}
            defaultValue={resolvePolicy({ intentMatcher: policy.intentMatcher }).exampleThreshold}
            onCommit={(exampleThreshold) => patch({ exampleThreshold })}
          />
        )}
        <RepairFields policy={policy} patch={patch} />
      </Section>
      <Section title="Gates" className={GROUP}>
        <GateFields policy={policy} patch={patch} gates={GATES} />
      </Section>
    </section>
  );
}

type PickerProps = { label: string; names: readonly string[]; children(name: string): ReactNode };

/** One of the names, and what can be done with it. */
function Picker({ label, names, children }: PickerProps) {
  const [picked, pick] = useState<string>();
  const name = names.find((each) => each === picked) ?? names[0];
  if (name === undefined) return null;
  return (
    <div className="flex items-center gap-1.5">
      <Select
        aria-label={label}
        value={name}
        onChange={({ target }) => pick(target.value)}
        className="flex-1 font-mono"
      >
        {names.map((each) => (
          <option key={each} value={each}>
            {each}
          </option>
        ))}
      </Select>
      {children(name)}
    </div>
  );
}

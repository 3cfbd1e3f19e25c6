import { useMemo } from "react";
import { formatCount } from "@/lib/base/text.ts";
import { type ResolvedPolicy, thresholdFor } from "@/lib/validator/policy.ts";
import { setUrlState } from "../../data/use-url-state.ts";
import { Field, Select } from "../../ui/field.tsx";
import { withThreshold } from "./draft.ts";
import { DraftNumberField } from "./draft-number-field.tsx";
import type { Lab } from "./use-lab.ts";

/** Narrows the lab to one intent's cases, and lists the intents that have a threshold of their own. */
export function IntentThresholds({ lab }: { lab: Lab }) {
  const { draft, scope, cases, workspace } = lab;
  const counts = useMemo(() => {
    const byIntent = new Map<string | undefined, number>();
    for (const { intent, origin } of cases)
      if (origin !== "synthetic") byIntent.set(intent, (byIntent.get(intent) ?? 0) + 1);
    return byIntent;
  }, [cases]);

  function draftAt(intent: string, threshold: number | null): ResolvedPolicy {
    if (threshold !== null) return withThreshold(draft, intent, threshold);
    const others = Object.entries(draft.intentThresholds).filter(([name]) => name !== intent);
    return { ...draft, intentThresholds: Object.fromEntries(others) };
  }

  return (
    <>
      <Field
        label="Show and tune"
        hint={
          scope
            ? "The line now moves this intent's own threshold. Synthetic cases come from the tools that it allows."
            : "Pick an intent to give it a threshold of its own."
        }
      >
        {(control) => (
          <Select
            {...control}
            value={scope ?? ""}
            onChange={(event) => setUrlState({ intent: event.target.value, case: null }, "push")}
          >
            <option value="">All cases</option>
            {workspace.intents.map(({ name }) => (
              <option key={name} value={name}>
                {name}
                {counts.has(name) && ` (${formatCount(counts.get(name) ?? 0)} of yours)`}
              </option>
            ))}
          </Select>
        )}
      </Field>
      {[...new Set([...Object.keys(draft.intentThresholds), ...(scope ? [scope] : [])])].map((intent) => (
        <DraftNumberField
          lab={lab}
          key={intent}
          label={`Threshold for ${intent}`}
          min={0}
          max={2}
          step={0.01}
          value={thresholdFor(draft, intent)}
          defaultValue={draft.threshold}
          draftAt={(threshold) => draftAt(intent, threshold)}
        />
      ))}
    </>
  );
}

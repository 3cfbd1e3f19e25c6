import { useMemo } from "react";
import { thresholdFor } from "@/lib/validator/policy.ts";
import { plural } from "@/lib/validator/text.ts";
import { setUrlState } from "../../data/use-url-state.ts";
import { Field, Select } from "../../ui/field.tsx";
import { NumberField } from "../../ui/number-field.tsx";
import { withThreshold } from "./draft.ts";
import type { Lab } from "./use-lab.ts";

/** Narrows the lab to one intent's cases, and lists the intents that have a threshold of their own. */
export function IntentThresholds({ lab }: { lab: Lab }) {
  const { draft, scope, cases, workspace } = lab;
  const counts = useMemo(() => {
    const byIntent = new Map<string | undefined, number>();
    for (const { intent } of cases) byIntent.set(intent, (byIntent.get(intent) ?? 0) + 1);
    return byIntent;
  }, [cases]);

  function change(intent: string, threshold: number | null): void {
    const others = Object.entries(draft.intentThresholds).filter(([name]) => name !== intent);
    lab.commit(
      threshold === null
        ? { ...draft, intentThresholds: Object.fromEntries(others) }
        : withThreshold(draft, intent, threshold),
    );
  }

  return (
    <>
      <Field
        label="Show and tune"
        hint={
          scope
            ? "The line now moves this intent's own threshold."
            : "Pick an intent to give it a threshold of its own."
        }
      >
        {(control) => (
          <Select
            {...control}
            value={scope ?? ""}
            onChange={(event) => setUrlState({ intent: event.target.value, case: null })}
          >
            <option value="">All cases</option>
            {workspace.intents.map(({ name }) => (
              <option key={name} value={name}>
                {name} ({plural(counts.get(name) ?? 0, "case")})
              </option>
            ))}
          </Select>
        )}
      </Field>
      {[...new Set([...Object.keys(draft.intentThresholds), ...(scope ? [scope] : [])])].map((intent) => (
        <NumberField
          key={intent}
          label={`Threshold for ${intent}`}
          min={0}
          max={2}
          step={0.01}
          value={thresholdFor(draft, intent)}
          defaultValue={draft.threshold}
          onCommit={(threshold) => change(intent, threshold)}
        />
      ))}
    </>
  );
}

// The settings that decide whether a call is rejected. The others decide what the model is then told.

import type { ResolvedPolicy } from "@/lib/validator/policy.ts";
import type { Gate } from "@/lib/validator/vocabulary.ts";
import { Segmented } from "../ui/segmented.tsx";
import { Switch } from "../ui/switch.tsx";

const GATE_LABELS: Record<Gate, { label: string; hint: string }> = {
  name: { label: "Name", hint: "The tool exists" },
  intent: { label: "Intent", hint: "The request allows it" },
  arguments: { label: "Arguments", hint: "They fit its schema" },
  values: { label: "Values", hint: "Its ids and addresses were given" },
  order: { label: "Order", hint: "Its prerequisites have succeeded" },
  rules: { label: "Rules", hint: "No call rule matches" },
};

type Props = { policy: ResolvedPolicy; patch(changes: Record<string, unknown>): void };

export function GateFields({ policy, patch, gates }: Props & { gates: readonly Gate[] }) {
  return gates.map((gate) => (
    <Switch
      key={gate}
      {...GATE_LABELS[gate]}
      checked={policy.gates[gate]}
      onChange={(isOn) => patch({ gates: { [gate]: isOn ? null : false } })}
    />
  ));
}

export function RepairFields({ policy, patch }: Props) {
  return (
    <>
      <Switch
        label="Repair arguments"
        hint="Only where nothing is lost"
        checked={policy.repairArguments}
        onChange={(repairArguments) => patch({ repairArguments })}
      />
      <Switch
        label="Repair names"
        hint="Aliases, case and separators"
        checked={policy.repairNames}
        onChange={(repairNames) => patch({ repairNames })}
      />
    </>
  );
}

export function StrictnessFields({ policy, patch }: Props) {
  return (
    <>
      <Segmented
        label="Unknown arguments"
        options={{ warn: "Warn", reject: "Reject" }}
        value={policy.unknownArguments}
        onChange={(unknownArguments) => patch({ unknownArguments })}
      />
      <p className="-mt-1.5 text-xs text-muted">A near miss of a parameter's name is rejected either way.</p>
      <Segmented
        label="When no intent rule matches"
        options={{ allow: "Allow tools", deny: "Deny tools" }}
        value={policy.unmatchedIntent}
        onChange={(unmatchedIntent) => patch({ unmatchedIntent })}
      />
    </>
  );
}

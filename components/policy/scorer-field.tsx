import { SCORERS, type ScorerName } from "@/lib/validator/vocabulary.ts";
import { Field, Select } from "../ui/field.tsx";

const HINTS: Record<ScorerName, string> = {
  layered: "Damage, typos, then meaning",
  sequence: "Python's difflib ratio",
  levenshtein: "Edit distance",
  tokens: "Shared words",
};

export function ScorerField({ value, onChange }: { value: ScorerName; onChange(scorer: ScorerName): void }) {
  return (
    <Field label="Scorer" hint={HINTS[value]}>
      {(control) => (
        <Select
          {...control}
          className="font-mono"
          value={value}
          onChange={(event) => onChange(event.target.value as ScorerName)}
        >
          {SCORERS.map((scorer) => (
            <option key={scorer}>{scorer}</option>
          ))}
        </Select>
      )}
    </Field>
  );
}

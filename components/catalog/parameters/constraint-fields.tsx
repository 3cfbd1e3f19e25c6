import { useState } from "react";
import { numberIn } from "@/lib/base/json/numbers.ts";
import type { JsonObject } from "@/lib/base/json/value.ts";
import { Chip } from "../../ui/chip.tsx";
import { ChipField } from "../../ui/chip-field.tsx";
import { Field } from "../../ui/field.tsx";
import { withTyped } from "../../ui/typed-list.ts";
import { hasType, readValue, showValue, withKeyword } from "./schema-edits.ts";
import { ValidatedInput } from "./validated-input.tsx";

type Props = { schema: JsonObject; onChange(schema: JsonObject): void };

type Constraint = { keyword: string; label: string; types?: string[]; holds: "value" | "text" | "number" };

const CONSTRAINTS: Constraint[] = [
  { keyword: "default", label: "Default", holds: "value" },
  { keyword: "pattern", label: "Pattern", types: ["string"], holds: "text" },
  { keyword: "minimum", label: "Minimum", types: ["number", "integer"], holds: "number" },
  { keyword: "maximum", label: "Maximum", types: ["number", "integer"], holds: "number" },
  { keyword: "minItems", label: "Fewest items", types: ["array"], holds: "number" },
  { keyword: "maxItems", label: "Most items", types: ["array"], holds: "number" },
];

const constraintsFor = (schema: JsonObject): Constraint[] =>
  CONSTRAINTS.filter(({ keyword, types }) => keyword in schema || !types || hasType(schema, ...types));

/** The keywords that these fields edit. */
export const CONSTRAINT_KEYWORDS = ["enum", ...CONSTRAINTS.map(({ keyword }) => keyword)];

export function ConstraintFields({ schema, onChange }: Props) {
  function take({ keyword, holds }: Constraint, text: string): string | undefined {
    if (holds === "number" && !Number.isFinite(Number(text))) return "Enter a number.";
    const value =
      holds === "number"
        ? (numberIn(text) ?? Number(text))
        : holds === "text"
          ? text
          : readValue(text, schema);
    onChange(withKeyword(schema, keyword, text === "" ? undefined : value));
    return undefined;
  }

  return (
    <>
      <div className="flex flex-wrap gap-2">
        {constraintsFor(schema).map((constraint) => (
          <Field key={constraint.keyword} label={constraint.label} className="flex-1 basis-24">
            {(control) => (
              <ValidatedInput
                {...control}
                value={showValue(schema[constraint.keyword])}
                onText={(text) => take(constraint, text)}
              />
            )}
          </Field>
        ))}
      </div>
      {("enum" in schema || hasType(schema, "string", "number", "integer")) && (
        <Choices schema={schema} onChange={onChange} />
      )}
    </>
  );
}

function Choices({ schema, onChange }: Props) {
  const [typed, setTyped] = useState("");
  const values: unknown[] = Array.isArray(schema.enum) ? schema.enum : [];
  const entries = values.map(showValue);

  function set(next: string[], stillTyped: string): void {
    setTyped(stillTyped);
    const kept = values.filter((value) => next.includes(showValue(value)));
    const added = next.filter((entry) => !entries.includes(entry)).map((entry) => readValue(entry, schema));
    if (kept.length === values.length && added.length === 0) return;
    onChange(withKeyword(schema, "enum", next.length > 0 ? [...kept, ...added] : undefined));
  }

  return (
    <fieldset className="min-w-0" onBlur={() => set(withTyped(entries, typed), "")}>
      <ChipField
        label="Allowed values"
        hint=""
        placeholder="Any"
        entries={entries}
        typed={typed}
        onChange={set}
        chip={(entry, remove) => <Chip text={entry} onRemove={remove} />}
      />
    </fieldset>
  );
}

import { useState } from "react";
import { numberIn } from "@/lib/base/json/numbers.ts";
import { type JsonObject, listOr } from "@/lib/base/json/value.ts";
import { Chip } from "../../ui/chip.tsx";
import { ChipField } from "../../ui/chip-field.tsx";
import { Field } from "../../ui/field.tsx";
import { withTyped } from "../../ui/typed-list.ts";
import { hasType, readValue, showValue, withKeyword } from "./schema-edits.ts";
import { fitsType } from "./type-change.ts";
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
  function read({ holds }: Constraint, text: string): unknown {
    if (text === "") return undefined;
    if (holds === "number") return numberIn(text) ?? Number(text);
    return holds === "text" ? text : readValue(text, schema);
  }

  function check(constraint: Constraint, text: string): string | undefined {
    const value = read(constraint, text);
    if (value === undefined || constraint.holds === "text") return undefined;
    if (constraint.holds === "value") return fitsType(value, schema) ? undefined : "Does not fit the type.";
    return text.trim() !== "" && Number.isFinite(Number(text)) ? undefined : "Enter a number.";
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
                check={(text) => check(constraint, text)}
                onText={(text) => onChange(withKeyword(schema, constraint.keyword, read(constraint, text)))}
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

/** A value is in the schema while it is still being typed, so that no way of saving or leaving can miss it. */
function Choices({ schema, onChange }: Props) {
  const [typing, setTyping] = useState<{ entered: unknown[]; typed: string }>();
  const values: unknown[] = typing?.entered ?? listOr(schema.enum);
  const byText = new Map(values.map((value) => [showValue(value), value]));
  const choiceOf = (entry: string): unknown =>
    byText.has(entry) ? byText.get(entry) : readValue(entry, schema);

  function set(next: string[], typed: string): void {
    setTyping(typed === "" ? undefined : { entered: next.map(choiceOf), typed });
    const all = withTyped(next, typed).map(choiceOf);
    onChange(withKeyword(schema, "enum", all.length > 0 ? all : undefined));
  }

  return (
    <fieldset className="min-w-0" onBlur={() => setTyping(undefined)}>
      <ChipField
        label="Allowed values"
        hint=""
        placeholder="Any"
        entries={values.map(showValue)}
        typed={typing?.typed ?? ""}
        onChange={set}
        chip={(entry, remove) => (
          <Chip
            text={entry}
            onRemove={remove}
            {...(!fitsType(choiceOf(entry), schema) && { tone: "warn", note: "wrong type" })}
          />
        )}
      />
    </fieldset>
  );
}

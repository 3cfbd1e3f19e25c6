import clsx from "clsx";
import { ChevronRight, Plus, X } from "lucide-react";
import { createContext, use, useState } from "react";
import { isJsonObject, isSame, type JsonObject } from "@/lib/base/json/value.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Input, Select } from "../../ui/field.tsx";
import { CONSTRAINT_KEYWORDS, ConstraintFields } from "./constraint-fields.tsx";
import {
  hasType,
  propertiesOf,
  requiredOf,
  showValue,
  TYPES,
  withKeyword,
  withNewProperty,
  withoutProperty,
  withProperty,
  withRenamed,
  withRequired,
} from "./schema-edits.ts";
import { withType } from "./type-change.ts";
import { ValidatedInput } from "./validated-input.tsx";

type Props = { schema: JsonObject; onChange(schema: JsonObject): void };

/** The tool's whole schema, to which a `$ref` points. */
export const RootSchema = createContext<JsonObject>({});

const KEYWORDS_IN_ROW = ["type", "description"];

/** The properties of an object schema, as a form. */
export function PropertyList({ schema, onChange }: Props) {
  const names = Object.keys(propertiesOf(schema));
  const [added, setAdded] = useState<number>();

  function add(): void {
    setAdded(names.length);
    onChange(withNewProperty(schema));
  }

  return (
    <>
      <ul className="divide-y rounded-lg border bg-surface empty:hidden">
        {/* A row is known by its place, since its name changes as it is typed. */}
        {[...names.entries()].map(([place, name]) => (
          <Property key={place} schema={schema} name={name} isAdded={place === added} onChange={onChange} />
        ))}
      </ul>
      <Button small icon={Plus} className="self-start" onClick={add}>
        Add parameter
      </Button>
    </>
  );
}

function Property({ schema, name, isAdded, onChange }: Props & { name: string; isAdded: boolean }) {
  const [isOpen, setOpen] = useState(false);
  const held = propertiesOf(schema)[name];
  const property = isJsonObject(held) ? held : held === false ? { not: {} } : {};
  const set = (next: JsonObject): void => onChange(withProperty(schema, name, next));
  const more = Object.keys(property).filter((keyword) => !KEYWORDS_IN_ROW.includes(keyword));

  function checkName(text: string): string | undefined {
    // An object lists keys of digits first, which would move the row away from the cursor.
    if (/^\d*$/.test(text.trim())) return "Needs a letter.";
    return text !== name && Object.hasOwn(propertiesOf(schema), text) ? "Already taken." : undefined;
  }

  return (
    <li aria-label={name} className="@container flex flex-col gap-1.5 p-2">
      <div className="flex flex-wrap items-start gap-1.5">
        <ValidatedInput
          aria-label="Parameter name"
          autoFocus={isAdded}
          onFocus={(event) => isAdded && name.startsWith("parameter") && event.target.select()}
          className="flex-1 basis-full @sm:basis-0"
          value={name}
          check={checkName}
          onText={(text) => onChange(withRenamed(schema, name, text))}
        />
        <TypeSelect label="Type" schema={property} onChange={set} />
        <label className="flex h-8 cursor-pointer items-center gap-1.5 px-1.5 text-xs">
          <input
            type="checkbox"
            checked={requiredOf(schema).includes(name)}
            onChange={(event) => onChange(withRequired(schema, name, event.target.checked))}
          />
          Required
        </label>
        <IconButton
          icon={X}
          label={`Remove ${name}`}
          className="mt-0.5 ml-auto"
          onClick={() => onChange(withoutProperty(schema, name))}
        />
      </div>
      <div className="flex items-center gap-1.5">
        <Input
          aria-label="Parameter description"
          placeholder="What the model should put here"
          className="flex-1"
          value={showValue(property.description)}
          onChange={(event) => set(withKeyword(property, "description", event.target.value || undefined))}
        />
        <Button
          small
          variant="ghost"
          aria-expanded={isOpen}
          className="max-w-[40%]"
          onClick={() => setOpen(!isOpen)}
        >
          <span className={clsx("truncate", more.length > 0 && "font-mono text-accent")}>
            {more.join(", ") || "More"}
          </span>
          <ChevronRight aria-hidden className={isOpen ? "rotate-90" : undefined} />
        </Button>
      </div>
      {isOpen && <Details schema={property} onChange={set} />}
    </li>
  );
}

function TypeSelect({ label, schema, onChange }: Props & { label: string }) {
  const type = [schema.type].flat().map(showValue).join(" | ");
  const root = use(RootSchema);
  // Arrow keys pass through other types on the way. Each is made from the first, so that they take nothing with them.
  const [last, setLast] = useState<{ from: JsonObject; to: JsonObject }>();

  function choose(next: string): void {
    const from = last && isSame(last.to, schema) ? last.from : schema;
    const to = withType(from, next || undefined, root);
    setLast({ from, to });
    onChange(to);
  }

  return (
    <Select
      aria-label={label}
      className="w-28 font-mono"
      value={type}
      onChange={(event) => choose(event.target.value)}
    >
      {[...new Set([...TYPES, "", type])].map((each) => (
        <option key={each} value={each}>
          {each || "any"}
        </option>
      ))}
    </Select>
  );
}

function Details({ schema, onChange }: Props) {
  const { items = {} } = schema;
  const hasItems = hasType(schema, "array") && isJsonObject(items);
  const hasProperties = hasType(schema, "object") || "properties" in schema;
  const setItems = (next: JsonObject): void => onChange(withKeyword(schema, "items", next));
  const shown = [
    ...KEYWORDS_IN_ROW,
    ...CONSTRAINT_KEYWORDS,
    ...(hasItems ? ["items"] : []),
    ...(hasProperties ? ["properties", "required"] : []),
  ];
  return (
    <div className="my-1 ml-1 flex flex-col gap-2.5 border-l-2 pl-3">
      <ConstraintFields schema={schema} onChange={onChange} />
      {hasProperties && <PropertyList schema={schema} onChange={onChange} />}
      {hasItems && (
        <>
          <div className="flex items-center gap-2 text-xs font-medium">
            Each item is
            <TypeSelect label="Type of each item" schema={items} onChange={setItems} />
          </div>
          <Details schema={items} onChange={setItems} />
        </>
      )}
      <OtherKeywords schema={schema} shown={shown} />
    </div>
  );
}

export function OtherKeywords({ schema, shown }: { schema: JsonObject; shown: string[] }) {
  const others = Object.keys(schema).filter((keyword) => !shown.includes(keyword));
  if (others.length === 0) return null;
  return (
    <p className="text-xs wrap-anywhere text-muted">
      Kept as written, and editable as JSON: <code>{others.join(", ")}</code>
    </p>
  );
}

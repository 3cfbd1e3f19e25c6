import { useMemo } from "react";
import { Field, Select } from "../../ui/field.tsx";

type Props = {
  label: string;
  names: ReadonlySet<string>;
  value: string;
  className?: string;
  onChange(name: string): void;
};

export function ToolSelect({ label, names, value, className, onChange }: Props) {
  const options = useMemo(
    () =>
      [...names].map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      )),
    [names],
  );
  return (
    <Field label={label} className={className}>
      {(control) => (
        <Select
          {...control}
          value={value}
          onChange={({ target }) => onChange(target.value)}
          className="font-mono"
        >
          {!names.has(value) && (
            <option value={value}>{value ? `${value} (no such tool)` : "Choose…"}</option>
          )}
          {options}
        </Select>
      )}
    </Field>
  );
}

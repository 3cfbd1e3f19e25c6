import { Field, Input } from "../ui/field.tsx";

type TokenFieldProps = {
  value: string;
  required?: boolean;
  className?: string;
  onChange(token: string): void;
};

export function TokenField({ value, required, className, onChange }: TokenFieldProps) {
  return (
    <Field label="Token" className={className}>
      {(control) => (
        <Input
          {...control}
          mono
          type="password"
          required={required}
          placeholder={required ? undefined : "optional"}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}

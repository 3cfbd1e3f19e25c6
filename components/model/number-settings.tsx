import { Field, Input } from "../ui/field.tsx";

const NUMBERS = {
  temperature: { label: "Temperature", min: 0, max: 2, step: "any" },
  maxOutputTokens: { label: "Output tokens", min: 1, step: 1 },
  timeoutMs: { label: "Time-out (ms)", min: 1, max: 3_600_000, step: 1 },
} as const;

type Numbers = Partial<Record<keyof typeof NUMBERS, number>>;

type Props = { names: (keyof Numbers)[]; values: Numbers; onChange(changes: Numbers): void };

export function NumberSettings({ names, values, onChange }: Props) {
  return (
    <div className="grid auto-cols-fr grid-flow-col gap-2">
      {names.map((name) => {
        const { label, ...range } = NUMBERS[name];
        return (
          <Field key={name} label={label}>
            {(control) => (
              <Input
                {...control}
                {...range}
                type="number"
                placeholder="default"
                value={values[name] ?? ""}
                onChange={({ target }) =>
                  onChange({ [name]: target.value === "" ? undefined : target.valueAsNumber })
                }
              />
            )}
          </Field>
        );
      })}
    </div>
  );
}

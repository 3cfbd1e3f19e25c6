import type { Knob } from "@/lib/samples/lessons/lesson.ts";
import { Field, Input, Textarea } from "../ui/field.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { Segmented } from "../ui/segmented.tsx";

export function KnobField({
  knob,
  value,
  onChange,
}: {
  knob: Knob;
  value: string;
  onChange(value: string): void;
}) {
  const { label, hint, initial } = knob;
  if (knob.control === "choice")
    return <Segmented label={label} options={knob.choices} value={value} onChange={onChange} />;
  if (knob.control === "number") {
    const { max, step } = knob;
    return (
      <NumberField
        {...{ label, hint, max, step }}
        min={0}
        sliderMax={max}
        value={Number(value)}
        onCommit={(next) => onChange(String(next ?? initial))}
      />
    );
  }
  const Control = knob.isLong ? Textarea : Input;
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <Control
          {...control}
          mono
          maxLength={2000}
          value={value}
          onChange={({ target }: { target: { value: string } }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}

import type { Knob } from "@/lib/lessons/schema.ts";
import { settingOf } from "@/lib/lessons/settings.ts";
import { LESSON_LIMITS } from "@/lib/lessons/vocabulary.ts";
import { Field, Input, Textarea } from "../ui/field.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { Segmented } from "../ui/segmented.tsx";

type Props = { knob: Knob; label: string; value: string; onChange(value: string): void };

export function KnobField({ knob, label, value, onChange }: Props) {
  const { control, hint } = settingOf(knob);
  if ("choices" in control)
    return <Segmented label={label} options={control.choices} value={value} onChange={onChange} />;
  if ("max" in control) {
    return (
      <NumberField
        {...control}
        label={label}
        min={0}
        sliderMax={control.max}
        value={Number(value)}
        onCommit={(next) => onChange(String(next ?? knob.start))}
      />
    );
  }
  const Control = control.isLong ? Textarea : Input;
  return (
    <Field label={label} hint={hint && <InlineCode text={hint} />}>
      {(props) => (
        <Control
          {...props}
          mono
          maxLength={LESSON_LIMITS.value}
          value={value}
          onChange={({ target }: { target: { value: string } }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}

import type { ComponentProps } from "react";
import type { ResolvedPolicy } from "@/lib/validator/policy.ts";
import { NumberField } from "../../ui/number-field.tsx";
import type { Lab } from "./use-lab.ts";

type DraftNumberFieldProps = Omit<ComponentProps<typeof NumberField>, "onCommit"> & {
  lab: Lab;
  /** The draft with this setting at a value, or reset. */
  draftAt(value: number | null): ResolvedPolicy;
};

/**
 * A number of the draft. The charts follow each usable value as it is typed, stepped or slid. The field then
 * has no change left to commit, so letting go is what puts the draft in the URL.
 */
export function DraftNumberField({ lab, draftAt, ...field }: DraftNumberFieldProps) {
  const settle = (): void => lab.commit(lab.draft);
  return (
    <div
      role="none"
      onChange={({ target }) => {
        if (target instanceof HTMLInputElement && target.value && target.validity.valid)
          lab.preview(draftAt(target.valueAsNumber));
      }}
      onPointerUp={settle}
      onKeyUp={settle}
      onBlur={({ target }) => target instanceof HTMLInputElement && target.validity.valid && settle()}
    >
      <NumberField {...field} onCommit={(value) => lab.commit(draftAt(value))} />
    </div>
  );
}

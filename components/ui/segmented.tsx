import clsx from "clsx";
import { type ReactNode, useId } from "react";

type SegmentedProps<Value extends string> = {
  label: string;
  /** Each value's label. */
  options: Partial<Record<Value, ReactNode>>;
  value: Value;
  onChange(value: Value): void;
  hideLabel?: boolean;
  className?: string;
};

/** A choice of a few values, all in view. */
export function Segmented<Value extends string>({
  label,
  options,
  value,
  onChange,
  hideLabel,
  className,
}: SegmentedProps<Value>) {
  const name = useId();
  return (
    <fieldset className={clsx("relative min-w-0", className)}>
      <legend className={hideLabel ? "sr-only" : "mb-1 text-xs font-medium"}>{label}</legend>
      <div className="flex rounded-md border bg-sunken p-0.5">
        {(Object.keys(options) as Value[]).map((option) => (
          <label
            key={option}
            className="relative isolate flex-auto rounded px-2 py-1 text-center text-xs font-medium whitespace-nowrap text-muted outline-accent hover:text-ink has-checked:bg-raised has-checked:text-ink has-checked:ring has-checked:ring-line-strong has-focus-visible:outline-2"
          >
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
              className="absolute inset-0 z-1 size-full cursor-pointer opacity-0"
            />
            {options[option]}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

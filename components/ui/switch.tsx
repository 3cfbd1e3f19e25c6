import type { ReactNode } from "react";

type SwitchProps = { label: string; hint?: ReactNode; checked: boolean; onChange(checked: boolean): void };

export function Switch({ label, hint, checked, onChange }: SwitchProps) {
  return (
    <label className="flex cursor-pointer items-start justify-between gap-3">
      <span className="min-w-0">
        <span className="block text-xs leading-[18px] font-medium">{label}</span>
        {hint && <span className="block text-xs text-muted">{hint}</span>}
      </span>
      <span className="relative flex shrink-0">
        <input
          type="checkbox"
          role="switch"
          aria-label={label}
          aria-checked={checked}
          checked={checked}
          onChange={(event) => onChange(event.target.checked)}
          className="peer h-[18px] w-8 cursor-pointer appearance-none rounded-full bg-line-strong checked:bg-accent"
        />
        <span className="pointer-events-none absolute top-0.5 left-0.5 size-3.5 rounded-full bg-knob transition-transform peer-checked:bg-surface peer-checked:translate-x-3.5" />
      </span>
    </label>
  );
}

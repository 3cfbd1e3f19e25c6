import { RotateCcw } from "lucide-react";
import { useId, useState } from "react";
import { IconButton } from "./button.tsx";
import { Input } from "./field.tsx";
import { isSaveShortcut } from "./use-save-shortcut.ts";

type NumberFieldProps = {
  label: string;
  value: number;
  min: number;
  max: number;
  step: number;
  /** Shows a reset button while the value is another. */
  defaultValue?: number;
  unit?: string;
  hint?: string;
  /** Adds a slider, which ends here. The number field still takes anything up to `max`. */
  sliderMax?: number;

  /** Called when the user lets go or leaves the field; with `null` on reset. */
  onCommit(value: number | null): void;
};

export function NumberField({
  label,
  value,
  min,
  max,
  step,
  defaultValue,
  unit,
  hint,
  sliderMax,

  onCommit,
}: NumberFieldProps) {
  const id = useId();
  const [draft, setDraft] = useState<string>();
  const shown = draft ?? String(value);

  function commit(): void {
    setDraft(undefined);
    if (!draft?.trim() || !Number.isFinite(Number(draft))) return;
    const next = Math.min(max, Math.max(min, step >= 1 ? Math.round(Number(draft)) : Number(draft)));
    if (next !== value) onCommit(next);
  }

  return (
    <div>
      <div className="flex items-center gap-1">
        <label htmlFor={id} className="mr-auto text-xs font-medium">
          {label}
          {unit && <span className="font-normal text-muted"> ({unit})</span>}
        </label>
        {defaultValue !== undefined && value !== defaultValue && (
          <IconButton
            icon={RotateCcw}
            label={`Reset ${label.toLowerCase()} to ${defaultValue}`}
            onClick={() => onCommit(null)}
          />
        )}
        <Input
          id={id}
          mono
          type="number"
          {...{ min, max, step }}
          value={shown}
          onChange={(event) => setDraft(event.target.value)}
          onBlur={commit}
          onKeyDown={(event) => {
            if (isSaveShortcut(event)) event.preventDefault();
            if (isSaveShortcut(event) || event.key === "Enter") commit();
          }}
          className="h-7! w-[4.75rem] pr-1! text-xs"
        />
      </div>
      {sliderMax !== undefined && (
        <input
          type="range"
          aria-label={`${label} slider`}
          {...{ min, step }}
          max={sliderMax}
          value={shown}
          onChange={(event) => setDraft(event.target.value)}
          onPointerUp={commit}
          onKeyUp={commit}
          onBlur={commit}
          className="mt-1 block h-5 w-full cursor-pointer"
        />
      )}
      {hint && <p className="text-xs text-muted">{hint}</p>}
    </div>
  );
}

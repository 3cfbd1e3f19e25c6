import { type KeyboardEvent, type ReactNode, useState } from "react";
import { formatCount } from "@/lib/base/text.ts";
import { Field } from "./field.tsx";
import { withTyped } from "./typed-list.ts";

const FOLDED_AT = 40;

type ChipFieldProps = {
  label: string;
  hint: string;
  placeholder: string;
  entries: string[];
  typed: string;
  onChange(entries: string[], typed: string): void;
  chip(entry: string, remove: () => void): ReactNode;
};

/** A list that is typed: Enter or a comma ends an entry, and Backspace takes the last one back to edit. */
export function ChipField({ label, hint, placeholder, entries, typed, onChange, chip }: ChipFieldProps) {
  const [isWhole, setWhole] = useState(false);
  const shown = isWhole ? entries : entries.slice(-FOLDED_AT);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter" && typed !== "") onChange(withTyped(entries, typed), "");
    else if (event.key === "Backspace" && typed === "" && !event.repeat) {
      onChange(entries.slice(0, -1), entries.at(-1) ?? "");
    } else return;
    event.preventDefault();
  }

  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <div className="flex min-h-8 flex-wrap items-center gap-1 rounded-md border bg-surface p-[3px] -outline-offset-1 outline-accent hover:border-line-strong has-[input:focus-visible]:outline-2">
          {shown.length < entries.length && (
            <button
              type="button"
              onClick={() => setWhole(true)}
              className="h-6 px-1.5 text-xs font-medium text-accent"
            >
              Show all {formatCount(entries.length)}
            </button>
          )}
          {[...new Set(shown)].map((entry) => (
            <span key={entry} className="flex min-w-0">
              {chip(entry, () =>
                onChange(
                  entries.filter((other) => other !== entry),
                  typed,
                ),
              )}
            </span>
          ))}
          <input
            {...control}
            value={typed}
            placeholder={entries.length === 0 ? placeholder : undefined}
            spellCheck={false}
            autoCapitalize="off"
            autoComplete="off"
            onKeyDown={onKeyDown}
            onChange={({ target: { value } }) => {
              const cut = value.lastIndexOf(",") + 1;
              onChange(withTyped(entries, value.slice(0, cut)), value.slice(cut).trimStart());
            }}
            onPaste={(event) => {
              // An input would join pasted lines into one entry.
              const text = event.clipboardData.getData("text");
              if (!text.includes("\n")) return;
              event.preventDefault();
              onChange(withTyped(entries, text), typed);
            }}
            className="h-6 min-w-24 flex-1 px-1.5 font-mono text-xs outline-none placeholder:text-muted/80"
          />
        </div>
      )}
    </Field>
  );
}

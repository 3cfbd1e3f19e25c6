import clsx from "clsx";
import { X } from "lucide-react";
import { TONES, type Tone } from "./badge.tsx";

type ChipProps = { text: string; tone?: Tone; note?: string; onRemove?(): void };

export function Chip({ text, tone, note, onRemove }: ChipProps) {
  return (
    <span
      className={clsx(
        "inline-flex min-h-5 max-w-full items-center gap-1.5 rounded px-1.5 text-xs",
        tone ? TONES[tone] : "bg-sunken text-ink",
      )}
    >
      <span title={text} className="truncate font-mono">
        {text}
      </span>
      {note && <span className={clsx("shrink-0 text-2xs", !tone && "text-muted")}>{note}</span>}
      {onRemove && (
        <button
          type="button"
          aria-label={`Remove ${text}`}
          onClick={onRemove}
          className="-mx-1.5 flex size-6 shrink-0 items-center justify-center rounded opacity-70 hover:opacity-100"
        >
          <X aria-hidden className="size-3" />
        </button>
      )}
    </span>
  );
}

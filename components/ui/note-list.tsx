import type { Tone } from "./badge.tsx";
import { InlineCode } from "./inline-code.tsx";
import { Notice } from "./notice.tsx";

export function NoteList({ notes, label, tone }: { notes: readonly string[]; label: string; tone: Tone }) {
  if (notes.length === 0) return null;
  return (
    <Notice tone={tone} className="shrink-0">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to focus. */}
      <ul aria-label={label} tabIndex={0} className="max-h-28 space-y-1 overflow-y-auto text-xs leading-5">
        {notes.map((note) => (
          <li key={note}>
            <InlineCode text={note} />
          </li>
        ))}
      </ul>
    </Notice>
  );
}

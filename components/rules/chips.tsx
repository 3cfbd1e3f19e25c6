import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { expandGlobs, isGlob } from "@/lib/base/glob.ts";
import { formatCount, plural } from "@/lib/base/text.ts";
import { Chip } from "../ui/chip.tsx";
import { keywordOf } from "./intents/editing/keywords.ts";

/** A keyword as its words, and any other pattern between slashes. */
export function PatternChip({ source }: { source: string }) {
  const keyword = keywordOf(source);
  if (keyword !== undefined) return <Chip text={keyword} tone="accent" />;
  return (
    <code title={source} className="truncate rounded border px-1.5 leading-[18px] text-ink">
      <span className="text-muted">/</span>
      {source}
      <span className="text-muted">/</span>
    </code>
  );
}

type ToolChipProps = { entry: string; names: ReadonlySet<string>; onRemove?(): void };

/** An entry of a rule's tools, with what it selects when that is not simply itself. */
export function ToolChip({ entry, names, onRemove }: ToolChipProps) {
  if (names.has(entry)) return <Chip text={entry} onRemove={onRemove} />;
  const count = expandGlobs([entry], names).length;
  const note = isGlob(entry) ? plural(count, "tool") : "unknown";
  return <Chip text={entry} tone={count === 0 ? "warn" : undefined} note={note} onRemove={onRemove} />;
}

/** Something that a click adds to a list. `verb` says to what end, such as "Allow". */
export function OfferChip({ verb, text, onClick }: { verb: string; text: string; onClick(): void }) {
  return (
    <button
      type="button"
      aria-label={`${verb} ${text}`}
      onClick={onClick}
      className="flex h-6 min-w-0 items-center gap-1 rounded border border-dashed border-line-strong px-1.5 font-mono hover:border-accent hover:text-accent"
    >
      <Plus aria-hidden className="size-3" />
      <span className="truncate">{text}</span>
    </button>
  );
}

type ChipRowProps = {
  items: readonly string[];
  most: number;
  empty?: string;
  chip?(item: string): ReactNode;
};

/** The first few of a list, and how many more there are. */
export function ChipRow({ items, most, empty, chip = (item) => <Chip text={item} /> }: ChipRowProps) {
  return (
    <span className="flex min-w-0 flex-wrap items-center gap-1 text-xs text-muted">
      {[...new Set(items.slice(0, most))].map((item) => (
        <span key={item} className="flex min-w-0">
          {chip(item)}
        </span>
      ))}
      {items.length > most && `and ${formatCount(items.length - most)} more`}
      {items.length === 0 && <span className="leading-5">{empty}</span>}
    </span>
  );
}

import { expandGlobs, isGlob } from "@/lib/base/glob.ts";
import { nameList } from "@/lib/base/name-list.ts";
import { plural } from "@/lib/base/text.ts";
import { ChipField } from "../ui/chip-field.tsx";
import { ChipRow, OfferChip, ToolChip } from "./chips.tsx";

const OFFERED = 8;

type Props = {
  label: string;
  /** What a click on an offered tool does, such as "Allow". */
  verb: string;
  entries: string[];
  typed: string;
  names: ReadonlySet<string>;
  onChange(entries: string[], typed: string): void;
};

/** Tools by name or glob. Under it are the tools that the typed text finds. */
export function ToolsField({ label, verb, entries, typed: text, names, onChange }: Props) {
  const typed = text.trim();
  const selected = new Set(expandGlobs(entries, names));
  const found = isGlob(typed)
    ? expandGlobs([typed], names)
    : [...names].filter((name) => !selected.has(name) && name.toLowerCase().includes(typed.toLowerCase()));

  const offer = (name: string) => (
    <OfferChip verb={verb} text={name} onClick={() => onChange([...entries, name], "")} />
  );
  const globbed = expandGlobs(entries.filter(isGlob), names);

  return (
    <div className="flex min-w-0 flex-col gap-2">
      <ChipField
        label={label}
        hint={
          isGlob(typed)
            ? `${typed} matches ${plural(found.length, "tool")}.`
            : globbed.length > 0
              ? `By glob: ${nameList(globbed, OFFERED)}.`
              : "Names, or globs in which * is any text and ? one character."
        }
        placeholder="read_file, git_*"
        entries={entries}
        typed={text}
        onChange={onChange}
        chip={(entry, remove) => <ToolChip entry={entry} names={names} onRemove={remove} />}
      />
      <ChipRow items={found} most={OFFERED} chip={isGlob(typed) ? undefined : offer} />
    </div>
  );
}

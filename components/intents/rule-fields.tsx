import { Plus, X } from "lucide-react";
import { useId } from "react";
import { expandGlobs, isGlob } from "@/lib/base/glob.ts";
import { plural } from "@/lib/base/text.ts";
import { IconButton } from "../ui/button.tsx";
import { Chip } from "../ui/chip.tsx";
import { ChipField } from "../ui/chip-field.tsx";
import { Input } from "../ui/field.tsx";
import { ChipRow, ToolChip } from "./chips.tsx";
import { patternProblem, type RuleDraft } from "./editing/rule-draft.ts";

type FieldProps = { draft: RuleDraft; patch(changes: Partial<RuleDraft>): void };

const OFFERED = 8;

export function KeywordsField({ draft, patch }: FieldProps) {
  return (
    <ChipField
      label="Keywords"
      hint="Whole words or phrases, in any case. One is enough to match."
      placeholder="search, look up"
      entries={draft.keywords}
      typed={draft.typedKeywords}
      onChange={(keywords, typedKeywords) => patch({ keywords, typedKeywords })}
      chip={(keyword, remove) => <Chip text={keyword} tone="accent" onRemove={remove} />}
    />
  );
}

/** One input for each pattern, and always an empty one after them. */
export function PatternsField({ draft: { patterns }, patch }: FieldProps) {
  const id = useId();
  const rows = patterns.at(-1) === "" ? patterns : [...patterns, ""];
  return (
    <fieldset className="flex min-w-0 flex-col gap-1">
      <legend className="mb-1 text-xs font-medium">Patterns</legend>
      {rows.map((source, index) => {
        const problem = patternProblem(source);
        const row = `${id}-${index}`;
        return (
          <div key={row} className="relative flex flex-col gap-1">
            <Input
              mono
              aria-label={`Pattern ${index + 1}`}
              aria-invalid={problem ? true : undefined}
              aria-describedby={problem ? row : id}
              placeholder={index === 0 ? String.raw`\d+ ?[-+*/] ?\d+` : "Another pattern"}
              value={source}
              onChange={(event) => patch({ patterns: rows.with(index, event.target.value) })}
              className="pr-8 text-xs"
            />
            {index < rows.length - 1 && (
              <IconButton
                icon={X}
                label={`Remove pattern ${index + 1}`}
                onClick={() => patch({ patterns: rows.toSpliced(index, 1) })}
                className="absolute top-0.5 right-0.5"
              />
            )}
            {problem && (
              <p id={row} className="text-xs wrap-anywhere text-bad">
                {problem}
              </p>
            )}
          </div>
        );
      })}
      <p id={id} className="text-xs text-muted">
        Regular expressions (RE2), in any case, anywhere in the message.
      </p>
    </fieldset>
  );
}

export function ToolsField({ draft, patch, names }: FieldProps & { names: ReadonlySet<string> }) {
  const typed = draft.typedTools.trim();
  const allowed = new Set(expandGlobs(draft.allowedTools, names));
  const found = isGlob(typed)
    ? expandGlobs([typed], names)
    : [...names].filter((name) => !allowed.has(name) && name.toLowerCase().includes(typed.toLowerCase()));

  const offer = (name: string) => (
    <button
      type="button"
      aria-label={`Allow ${name}`}
      onClick={() => patch({ allowedTools: [...draft.allowedTools, name], typedTools: "" })}
      className="flex h-6 min-w-0 items-center gap-1 rounded border border-dashed border-line-strong px-1.5 font-mono hover:border-accent hover:text-accent"
    >
      <Plus aria-hidden className="size-3" />
      <span className="truncate">{name}</span>
    </button>
  );

  return (
    <div className="flex min-w-0 flex-col gap-2">
      <ChipField
        label="Allowed tools"
        hint={
          isGlob(typed)
            ? `${typed} matches ${plural(found.length, "tool")}.`
            : "Names, or globs in which * is any text and ? one character."
        }
        placeholder="read_file, git_*"
        entries={draft.allowedTools}
        typed={draft.typedTools}
        onChange={(allowedTools, typedTools) => patch({ allowedTools, typedTools })}
        chip={(entry, remove) => <ToolChip entry={entry} names={names} onRemove={remove} />}
      />
      <ChipRow items={found} most={OFFERED} chip={isGlob(typed) ? undefined : offer} />
    </div>
  );
}

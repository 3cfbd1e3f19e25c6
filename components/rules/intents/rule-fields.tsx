import { X } from "lucide-react";
import { useId } from "react";
import { IconButton } from "../../ui/button.tsx";
import { Chip } from "../../ui/chip.tsx";
import { ChipField } from "../../ui/chip-field.tsx";
import { Field, Input, Textarea } from "../../ui/field.tsx";
import { exampleLines, examplesProblem, patternProblem, type RuleDraft } from "./editing/rule-draft.ts";

type FieldProps = { draft: RuleDraft; patch(changes: Partial<RuleDraft>): void };

export function ExamplesField({ draft, patch }: FieldProps) {
  return (
    <Field
      label="Examples"
      error={examplesProblem(draft)}
      hint="What users might say, one message on each line. Five or more that differ work best."
    >
      {(control) => (
        <Textarea
          {...control}
          placeholder={"Find recent papers on solar cells\nWhat is known about sleep and memory?"}
          value={exampleLines(draft)}
          onChange={(event) => patch({ examples: event.target.value })}
          className="min-h-28!"
        />
      )}
    </Field>
  );
}

export function KeywordsField({ draft, patch }: FieldProps) {
  return (
    <ChipField
      label="Keywords"
      hint="Whole words or phrases, in any case. One is enough to match, and wins over every rule's examples."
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

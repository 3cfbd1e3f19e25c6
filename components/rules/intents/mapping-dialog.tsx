import { useMemo } from "react";
import { LIMITS } from "@/lib/base/limits.ts";
import { plural } from "@/lib/base/text.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { type MappedIntent, readIntentMapping } from "@/lib/formats/intent-mapping.ts";
import { useStoredState } from "../../data/use-stored-state.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { Dialog, DialogActions } from "../../ui/dialog.tsx";
import { Field, Input, Textarea } from "../../ui/field.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { withTyped } from "../../ui/typed-list.ts";
import { ChipRow, ToolChip } from "../chips.tsx";
import type { Apply } from "../use-rule-changes.ts";
import { applyMapping, hasOwnMatching, startingKeywords } from "./editing/from-mapping.ts";
import { listed } from "./shadow-text.ts";

const PLACEHOLDER = `{
  "search": ["web_search"],
  "files": ["read_file", "list_*"]
}`;
const MOST_SHOWN = 100;
const MOST_WARNINGS = 5;

/** `keywords` holds what was typed over an intent's starting keywords. */
type Pasted = { text: string; how: "merge" | "replace"; keywords: [intent: string, typed: string][] };

const NOTHING: Pasted = { text: "", how: "merge", keywords: [] };

type Props = { workspace: StoredWorkspace; names: ReadonlySet<string>; apply: Apply; onClose(): void };

export default function MappingDialog({ workspace, names, apply, onClose }: Props) {
  const [pasted = NOTHING, setPasted] = useStoredState<Pasted>("session", `intent-mapping:${workspace.id}`);
  const { text, how } = pasted;
  const read = useMemo(() => (text.trim() === "" ? undefined : readIntentMapping(text)), [text]);
  const mapping = useMemo(() => (read?.ok ? read.intents : []), [read]);
  const starting = useMemo(() => startingKeywords(mapping), [mapping]);
  const typed = new Map([
    ...[...starting].map(([name, words]) => [name, words.join(", ")] as const),
    ...pasted.keywords,
  ]);

  const existing = new Set(workspace.intents.map(({ name }) => name));
  const added = mapping.filter(({ name }) => !existing.has(name));
  const dropped = how === "replace" ? [...existing].filter((name) => !starting.has(name)) : [];
  const isTooMany = existing.size + added.length - dropped.length > LIMITS.rules;

  function finish(): void {
    const keywords = new Map([...typed].map(([name, words]) => [name, withTyped([], words)]));
    apply(
      applyMapping(mapping, keywords, how),
      `Applied the mapping of ${plural(mapping.length, "intent")}.`,
      () => setPasted(undefined),
    );
    onClose();
  }

  const matching = (intent: MappedIntent) => {
    const { name, keywords, patterns, examples = [] } = intent;
    if (hasOwnMatching(intent)) return <ChipRow items={[...keywords, ...patterns, ...examples]} most={6} />;
    if (existing.has(name)) return <p className="text-xs text-muted">Keeps its examples and keywords</p>;
    return (
      <Input
        mono
        aria-label={`Keywords of ${name}`}
        placeholder="Keywords, with commas between"
        value={typed.get(name)}
        onChange={({ target }) =>
          setPasted({ ...pasted, keywords: [...new Map(pasted.keywords).set(name, target.value)] })
        }
        className="h-7! text-xs"
      />
    );
  };

  return (
    <Dialog title="Paste a mapping" shape="wide" onClose={onClose}>
      <Field
        label="Intents and their tools"
        hint="JSON, YAML, a Python dict, a Markdown table or CSV."
        error={read?.ok === false ? read.error : undefined}
        className="shrink-0"
      >
        {(control) => (
          <Textarea
            {...control}
            mono
            data-autofocus
            placeholder={PLACEHOLDER}
            value={text}
            onChange={(event) => setPasted({ ...pasted, text: event.target.value })}
            className="max-h-40! min-h-28"
          />
        )}
      </Field>
      {read?.ok && read.warnings.length > 0 && (
        <Notice tone="warn">
          {[...new Set(read.warnings.slice(0, MOST_WARNINGS))].map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
          {read.warnings.length > MOST_WARNINGS && `And ${read.warnings.length - MOST_WARNINGS} more.`}
        </Notice>
      )}
      {added.some((intent) => !hasOwnMatching(intent)) && (
        <p className="text-muted">
          A mapping does not say when an intent applies, so new rules start with keywords from their names and
          tools. Change them here, or later.
        </p>
      )}
      {mapping.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to focus.
        <ul aria-label="Preview" tabIndex={0} className="min-h-24 divide-y overflow-y-auto rounded-lg border">
          {mapping.slice(0, MOST_SHOWN).map((intent) => (
            <li
              key={intent.name}
              className="grid items-center gap-x-3 gap-y-1.5 px-3 py-1.5 sm:grid-cols-[10.5rem_minmax(0,1fr)_minmax(0,1fr)]"
            >
              <span className="flex min-w-0 items-center justify-between gap-2">
                <code className="truncate font-semibold">{intent.name}</code>
                {existing.has(intent.name) ? <Badge>Update</Badge> : <Badge tone="ok">New</Badge>}
              </span>
              {matching(intent)}
              <ChipRow
                items={intent.tools}
                most={4}
                empty="No tools"
                chip={(entry) => <ToolChip entry={entry} names={names} />}
              />
            </li>
          ))}
          {mapping.length > MOST_SHOWN && (
            <li className="px-3 py-2 text-xs text-muted">
              and {plural(mapping.length - MOST_SHOWN, "more intent")}
            </li>
          )}
        </ul>
      )}
      {mapping.length > 0 && dropped.length > 0 && (
        <Notice tone="warn">This deletes {listed(dropped)}.</Notice>
      )}
      {isTooMany && (
        <Notice tone="bad">
          A workspace holds at most {plural(LIMITS.rules, "rule")}. Replace the rules, or paste fewer.
        </Notice>
      )}
      <DialogActions>
        {mapping.length > 0 && existing.size > 0 && (
          <Segmented
            hideLabel
            label="The rules that you have"
            options={{ merge: "Merge", replace: "Replace all rules" }}
            value={how}
            onChange={(next) => setPasted({ ...pasted, how: next })}
            className="mr-auto max-sm:w-full"
          />
        )}
        <Button
          onClick={() => {
            setPasted(undefined);
            onClose();
          }}
        >
          Cancel
        </Button>
        <Button variant="primary" disabled={mapping.length === 0 || isTooMany} onClick={finish}>
          {mapping.length > 0 ? `Apply ${plural(mapping.length, "rule")}` : "Apply"}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

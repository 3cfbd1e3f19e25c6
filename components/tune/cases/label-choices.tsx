import clsx from "clsx";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import type { Subject } from "@/lib/workspace/case-subject.ts";
import type { Case } from "@/lib/workspace/cases.ts";
import { Badge } from "../../ui/badge.tsx";
import { ShortcutKey } from "../../ui/shortcut-key.tsx";
import type { Answers } from "./use-answers.ts";

type Label = Case["expected"];

/** The label with one more answer. A message has only one intent, so there the answer replaces it. */
export function withAnswer(expected: Label, name: string, subject: Subject): string[] {
  return subject === "intents" ? [name] : [...new Set([...(expected ?? []), name])];
}

/** The label with an answer added or taken out. Taking out the last one leaves no label, not "none". */
export function toggled(expected: Label, name: string, subject: Subject): Label {
  if (subject === "intents" || !expected?.includes(name)) return withAnswer(expected, name, subject);
  return expected.length > 1 ? expected.filter((other) => other !== name) : null;
}

export const LABEL_TITLES: Record<Subject, string> = {
  names: "It should have called",
  values: "The value should have been",
  intents: "Its intent should be",
};

const UNKNOWN_ANSWER: Record<Subject, string> = {
  names: "Not in the catalog",
  values: "Not ranked",
  intents: "No such rule",
};

type LabelChoicesProps = {
  expected: Label;
  answers: Answers;
  /** How many of the candidates to show. */
  most?: number;
  showsKeys?: boolean;
  onChange(expected: Label): void;
};

/** The acceptable answers to choose from: the candidates, any other that the case names, and none. */
export function LabelChoices({ expected, answers, most, showsKeys, onChange }: LabelChoicesProps) {
  const { subject, all, proposal = [] } = answers;
  const { answer } = TRAITS[subject];
  const candidates = answers.candidates.slice(0, most);
  const names = [...new Set([...candidates.map(({ name }) => name), ...proposal, ...(expected ?? [])])];
  const isSingle = subject === "intents";
  const isNone = expected?.length === 0;
  return (
    <fieldset className="min-w-0 divide-y overflow-hidden rounded-lg border bg-surface">
      <legend className="sr-only">Acceptable {answer}s</legend>
      {names.map((name, index) => (
        <Choice
          key={name}
          isSingle={isSingle}
          label={name}
          isChecked={expected?.includes(name) ?? false}
          shortcut={showsKeys && candidates[index] ? `${index + 1}` : undefined}
          onToggle={() => onChange(toggled(expected, name, subject))}
        >
          <span className="flex items-center gap-1.5">
            <code title={name} className="mr-auto truncate font-medium">
              {name}
            </code>
            {proposal.includes(name) && !expected && <Badge tone="accent">Proposed</Badge>}
            {!all.has(name) && <Badge tone="warn">{UNKNOWN_ANSWER[subject]}</Badge>}
            <span title={candidates[index]?.reasons.join("; ")} className="font-mono text-xs text-muted">
              {candidates[index]?.score?.toFixed(2)}
            </span>
          </span>
          <span
            className={clsx(
              "text-xs text-muted",
              subject === "values" ? "line-clamp-3 wrap-anywhere" : "truncate",
            )}
          >
            {all.get(name)?.description}
          </span>
        </Choice>
      ))}
      <Choice
        isSingle={isSingle}
        label={`No ${answer}`}
        isChecked={isNone}
        shortcut={showsKeys ? "0" : undefined}
        onToggle={() => onChange(isNone && !isSingle ? null : [])}
      >
        <span className="font-medium">No {answer}</span>
        <span className="truncate text-xs text-muted">
          {isSingle ? "Out of scope, so no intent is right" : "Nothing here fits, so silence is right"}
        </span>
      </Choice>
    </fieldset>
  );
}

type ChoiceProps = {
  label: string;
  /** Choosing it takes back the others. */
  isSingle: boolean;
  isChecked: boolean;
  shortcut?: string;
  onToggle(): void;
  children: ReactNode;
};

function Choice({ label, isSingle, isChecked, shortcut, onToggle, children }: ChoiceProps) {
  return (
    <label
      className={clsx(
        "relative flex items-center gap-2.5 px-2.5 py-1.5 -outline-offset-2 outline-accent has-focus-visible:outline-2",
        isChecked ? "bg-accent-soft" : "hover:bg-sunken",
      )}
    >
      <input
        type={isSingle ? "radio" : "checkbox"}
        aria-label={label}
        aria-keyshortcuts={shortcut}
        checked={isChecked}
        onChange={onToggle}
        className="absolute inset-0 size-full cursor-pointer opacity-0"
      />
      <span
        className={clsx(
          "flex size-4 shrink-0 items-center justify-center border",
          isSingle ? "rounded-full" : "rounded",
          isChecked ? "border-accent bg-accent text-on-accent" : "border-line-strong",
        )}
      >
        {isChecked && <Check aria-hidden className="size-3" />}
      </span>
      <span className="flex min-w-0 flex-1 flex-col">{children}</span>
      {shortcut && <ShortcutKey>{shortcut}</ShortcutKey>}
    </label>
  );
}

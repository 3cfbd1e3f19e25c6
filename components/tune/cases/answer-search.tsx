import clsx from "clsx";
import { type KeyboardEvent, type Ref, useId, useMemo, useState } from "react";
import { LIMITS } from "@/lib/base/limits.ts";
import { capitalize, squash, wordsOf } from "@/lib/base/text.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { Input } from "../../ui/field.tsx";
import type { Answer, Answers } from "./use-answers.ts";

const MOST_FOUND = 6;

type AnswerSearchProps = {
  answers: Answers;
  /** `isExtra` when Shift was held, to add the answer to the label rather than replace it. */
  onPick(name: string, isExtra: boolean): void;
  onLeave?(): void;
  ref?: Ref<HTMLInputElement>;
};

/** Finds any tool or known value by its own words or those around it. */
export function AnswerSearch({ answers: { subject, all }, onPick, onLeave, ref }: AnswerSearchProps) {
  const id = useId();
  const [text, setText] = useState("");
  const [active, setActive] = useState(0);
  const { answer } = TRAITS[subject];
  const found = useMemo(() => {
    const matches = search([...all.values()], text);
    const typed = text.trim();
    // A case holds only the values that scored best, and the right one may be another.
    const isNew = subject === "values" && typed !== "" && !all.has(typed);
    return isNew ? [...matches, { name: typed, description: "As typed" }] : matches;
  }, [subject, all, text]);

  function type(next: string): void {
    setText(next);
    setActive(0);
  }

  function pick(name: string, isExtra: boolean): void {
    type("");
    onPick(name, isExtra);
  }

  function press(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const chosen = found[active];
    if (event.nativeEvent.isComposing) return;
    if (step && chosen) setActive((active + step + found.length) % found.length);
    else if (event.key === "Enter" && text) chosen && pick(chosen.name, event.shiftKey);
    else if (event.key === "Escape" && (text || onLeave)) {
      type("");
      onLeave?.();
    } else return;
    event.preventDefault();
  }

  return (
    <div className="flex flex-col gap-1">
      <Input
        ref={ref}
        mono
        role="combobox"
        aria-label={`Find a ${answer}`}
        maxLength={LIMITS.toolNameLength}
        aria-expanded={found.length > 0}
        aria-controls={id}
        aria-activedescendant={found[active] && `${id}-${active}`}
        placeholder={`Find any ${answer}…`}
        value={text}
        onChange={(event) => type(event.target.value)}
        onKeyDown={press}
      />
      <div
        id={id}
        role="listbox"
        aria-label={`${capitalize(answer)}s found`}
        hidden={found.length === 0}
        className="rounded-lg border p-1"
      >
        {found.map(({ name, description }, index) => (
          <button
            key={name}
            id={`${id}-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onClick={(event) => pick(name, event.shiftKey)}
            className={clsx(
              "flex w-full items-baseline gap-2 rounded-md px-2 py-1 hover:bg-sunken",
              index === active && "bg-sunken",
            )}
          >
            <code className="max-w-full shrink-0 truncate text-xs">{name}</code>
            <span className="truncate text-xs text-muted">{description}</span>
          </button>
        ))}
      </div>
      {text.trim() !== "" && found.length === 0 && (
        <p role="status" className="text-xs text-muted">
          No {answer} has these words.
        </p>
      )}
    </div>
  );
}

/** Matches in the name come first, the shortest name before the others. */
function search(answers: readonly Answer[], text: string): Answer[] {
  const words = wordsOf(text);
  if (words.length === 0) return [];
  const hasAll = (within: string): boolean => words.every((word) => within.includes(word));
  const named = answers
    .filter(({ name }) => hasAll(squash(name)))
    .sort((first, second) => first.name.length - second.name.length);
  const described =
    named.length < MOST_FOUND
      ? answers.filter(({ name, description = "" }) => hasAll(`${name} ${description}`.toLowerCase()))
      : [];
  return [...new Set([...named, ...described])].slice(0, MOST_FOUND);
}

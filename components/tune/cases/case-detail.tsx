import clsx from "clsx";
import { Check, Trash2 } from "lucide-react";
import Link from "next/link";
import { useRef } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { type Flag, flagOf } from "@/lib/tuning/cases/flags.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import type { Subject } from "@/lib/workspace/case-subject.ts";
import type { Case, StoredCase } from "@/lib/workspace/cases.ts";
import { AliasAction } from "../../cases/alias-action.tsx";
import { shownLabel, shownName, whyProposed } from "../../cases/case-text.ts";
import { useAlias } from "../../cases/use-alias.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { ValueBlock } from "../../ui/code-block.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Section } from "../../ui/section.tsx";
import { ShortcutKey } from "../../ui/shortcut-key.tsx";
import { AnswerSearch } from "./answer-search.tsx";
import { CaseBadges, ReferencePlace } from "./case-badges.tsx";
import { LABEL_TITLES, LabelChoices, toggled, withAnswer } from "./label-choices.tsx";
import { answerNames, useAnswers } from "./use-answers.ts";
import { useKeys } from "./use-keys.ts";

type CaseDetailProps = {
  workspace: StoredWorkspace;
  item: StoredCase;
  /** Changes the label, and stays on the case. */
  onChange(expected: Case["expected"]): void;
  /** Sets the label, and goes on to the next case. */
  onSettle(expected: string[]): void;
  /** Makes the name the alias of exactly these tools. */
  onAlias(holders: string[]): void;
  onRemove(): void;
  /** The search has closed, so the focus can go back to the list. */
  onSearched(): void;
};

/** The selected case, with the keys that label it. */
export function CaseDetail({
  workspace,
  item,
  onChange,
  onSettle,
  onAlias,
  onRemove,
  onSearched,
}: CaseDetailProps) {
  const answers = useAnswers(workspace, item);
  const { subject, candidates, proposal } = answers;
  const alias = useAlias(workspace, item, onAlias);
  const search = useRef<HTMLInputElement>(null);
  const { expected } = item;
  const accept = !expected && proposal ? () => onSettle(proposal) : undefined;
  const flag = flagOf(item, answerNames(workspace, subject));

  useKeys({
    ...Object.fromEntries(
      candidates.flatMap(({ name }, index) => [
        [`${index + 1}`, () => onSettle([name])],
        [`Shift+${index + 1}`, () => onChange(toggled(expected, name, subject))],
      ]),
    ),
    0: () => onSettle([]),
    Enter: accept,
    t: () => search.current?.focus(),
    c: expected && subject !== "intents" ? () => onChange(null) : undefined,
    a: alias.offer === undefined ? undefined : alias.add,
    x: onRemove,
    Delete: onRemove,
  });

  function pick(name: string, isExtra: boolean): void {
    if (isExtra) onChange(withAnswer(expected, name, subject));
    else onSettle([name]);
    onSearched();
  }

  return (
    <div className="flex flex-col gap-4 p-4">
      <div className="flex flex-col gap-2">
        <p
          className={clsx(
            "text-base font-semibold whitespace-pre-wrap wrap-anywhere",
            !item.isMessage && "font-mono",
          )}
        >
          {item.isMessage ? item.called : shownName(item.called, 300)}
        </p>
        {item.reference && <ReferencePlace reference={item.reference} />}
        <div className="flex flex-wrap items-center gap-1.5 empty:hidden">
          <CaseBadges item={item} />
          {item.kind && <Badge>{item.kind}</Badge>}
          {item.intent && <Badge>Intent: {item.intent}</Badge>}
        </div>
      </div>
      {flag && <Notice tone="warn">{describeFlag(flag, subject)}</Notice>}
      <Section title={LABEL_TITLES[subject]}>
        {accept && (
          <Button
            variant="primary"
            icon={Check}
            title={whyProposed(proposal ?? [], subject)}
            onClick={accept}
          >
            <span className="truncate">
              Accept <code>{shownLabel(proposal ?? null, subject)}</code>
            </span>
            <ShortcutKey>Enter</ShortcutKey>
          </Button>
        )}
        <LabelChoices expected={expected} answers={answers} showsKeys onChange={onChange} />
        <AnswerSearch key={item.id} ref={search} answers={answers} onPick={pick} onLeave={onSearched} />
        <AliasAction alias={alias} showsKey />
      </Section>
      {item.arguments && (
        <Section title="Arguments">
          <ValueBlock value={item.arguments} label="the arguments" />
        </Section>
      )}
      <div className="flex items-center justify-between gap-3 text-xs">
        <CaseSourceLink item={item} />
        <Button small variant="ghost" icon={Trash2} className="ml-auto" onClick={onRemove}>
          Delete {TRAITS[subject].item} <ShortcutKey>x</ShortcutKey>
        </Button>
      </div>
    </div>
  );
}

function describeFlag(flag: Flag, subject: Subject): string {
  if (subject === "intents") return "No rule has this name. Label the message again, or add the rule.";
  return flag.type === "real-name"
    ? "A tool has this name now, so the call would not be rejected. Delete the case if the tool is here to stay."
    : `The catalog has no ${flag.names.join(" or ")}. Label the case again.`;
}

function CaseSourceLink({ item: { origin, source } }: { item: Case }) {
  const look = "truncate text-accent hover:underline";
  if (source === undefined) return null;
  if (/^https?:\/\//.test(source)) {
    return (
      <a href={source} target="_blank" rel="noreferrer" className={look}>
        {source}
      </a>
    );
  }
  if (origin !== "run")
    return (
      <span title={source} className="truncate text-muted">
        {source}
      </span>
    );
  return (
    <Link href={`/runs/${encodeURIComponent(source)}`} prefetch={false} className={look}>
      Open its run
    </Link>
  );
}

import { useState } from "react";
import { plural } from "@/lib/base/text.ts";
import type { AddCasesReply } from "@/lib/contract/cases.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { holdersAfterLabel, holdersOf } from "@/lib/tuning/cases/aliases.ts";
import type { Merge } from "@/lib/tuning/cases/merge.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { type Subject, subjectOf } from "@/lib/workspace/case-subject.ts";
import type { Case, StoredCase } from "@/lib/workspace/cases.ts";
import { shownLabel, shownName } from "../../cases/case-text.ts";
import { madeAliases, useSetAlias } from "../../cases/use-alias.ts";
import { type NewCases, useAddCases, useChangeCases, usePendingWrites } from "../../data/cases.ts";
import { useMessageWrites } from "./use-message-writes.ts";

type UndoableChange = {
  summary: string;
  /** The case to show once it is undone. */
  caseId?: string;
  isLabel?: boolean;
  /** An earlier change that `revert` takes back too. */
  joins?: UndoableChange;
  revert(): Promise<unknown>;
};

/** The changes that the list can make to its cases, each of which can be undone. */
export function useCaseActions(workspace: StoredWorkspace, subject: Subject, cases: readonly StoredCase[]) {
  const { id: workspaceId, tools } = workspace;
  const { item: noun } = TRAITS[subject];
  const adding = useAddCases(workspaceId);
  const changing = useChangeCases(workspaceId);
  const messages = useMessageWrites(workspace);
  const writes = subject === "intents" ? messages : { add: adding.mutateAsync, change: changing.mutateAsync };
  const alias = useSetAlias(workspaceId);
  const pending = usePendingWrites(workspaceId);
  const [history, setHistory] = useState<UndoableChange[]>([]);
  const [error, setError] = useState<Error | null>(null);

  const remember = (done: UndoableChange): void => setHistory((earlier) => [...earlier, done]);
  const forget = (done: UndoableChange): void =>
    setHistory((earlier) => earlier.filter((other) => other !== done));

  /** The page shows a change before it is saved, so it can be undone from then on. */
  function track(saving: Promise<unknown>, done: UndoableChange): void {
    setError(null);
    remember(done);
    saving.catch((refusal: Error) => {
      forget(done);
      setError(refusal);
    });
  }

  return {
    error,
    last: history.at(-1)?.summary,

    isSaving: pending.length > 0 || alias.isPending || messages.isPending,
    /** The ids of the cases whose label is shown, but not saved yet. */
    unsaved: new Set(pending.flatMap(({ label = [] }) => label.map(({ id }) => id))),

    /** An alias that was made from the old label goes with it. */
    label(item: StoredCase, expected: Case["expected"]): void {
      const { id, called, expected: before, labelledBy } = item;
      const holders = subject === "names" ? holdersOf(tools, called) : [];
      const kept =
        holders.length > 0 && madeAliases(workspaceId).includes(called)
          ? holdersAfterLabel(holders, cases, item, expected)
          : holders;
      const losesAlias = kept.length < holders.length;
      const done = {
        summary: `${shownName(called, 40)} → ${shownLabel(expected, subjectOf(item))}${losesAlias ? ", and no longer an alias" : ""}`,
        caseId: id,
        isLabel: true,
        async revert() {
          await writes.change({ label: [{ id, expected: before, labelledBy, base: expected }] });
          if (losesAlias) await alias.set(called, holders);
        },
      };
      const saving = writes.change({ label: [{ id, expected, base: before }] }).then(async (saved) => {
        if (!saved.label?.length) forget(done);
        else if (losesAlias) await alias.set(called, kept);
      });
      track(saving, done);
    },

    /** An alias that is made right after its label is one step with it, so one Undo takes back both. */
    setAlias({ id, called }: StoredCase, holders: string[]): void {
      const before = holdersOf(tools, called);
      const last = history.at(-1);
      const label = holders.length > 0 && last?.isLabel && last.caseId === id ? last : undefined;
      const what = holders.length > 0 ? `an alias of ${holders.join(", ")}` : "no longer an alias";
      track(alias.set(called, holders), {
        summary: label ? `${label.summary}, with an alias` : `${shownName(called, 40)} is ${what}`,
        caseId: id,
        joins: label,
        revert: () => Promise.all([alias.set(called, before), label?.revert()]),
      });
    },

    remove(items: readonly StoredCase[]): void {
      const [first] = items;
      track(writes.change({ remove: items.map(({ id }) => id) }), {
        summary: `Deleted ${first && items.length === 1 ? shownName(first.called, 40) : plural(items.length, noun)}`,
        caseId: first?.id,
        revert: () => writes.add({ cases: [...items] }),
      });
    },

    /** Rejects if the server refuses the cases, so that the calling form can show the error. */
    async add(request: NewCases): Promise<AddCasesReply> {
      const reply = await writes.add(request);
      const updated = new Map(reply.updated.map(({ id, expected }) => [id, expected]));
      const label = cases
        .filter(({ id }) => updated.has(id))
        .map(({ id, expected, labelledBy, proposed }) => ({
          id,
          expected,
          labelledBy,
          proposed: proposed ? undefined : null,
          base: updated.get(id),
        }));
      remember({
        summary: `Added ${plural(reply.added.length, noun)}${repeatsIn(reply)}`,
        revert: () => writes.change({ label, remove: reply.added.map(({ id }) => id) }),
      });
      return reply;
    },

    /** Undoes the last change, and returns the id of its case. An undo that fails can be tried again. */
    undo(): string | undefined {
      const done = history.at(-1);
      if (!done) return undefined;
      setError(null);
      const steps = done.joins ? [done.joins, done] : [done];
      steps.forEach(forget);
      done.revert().catch((refusal: Error) => {
        steps.forEach(remember);
        setError(refusal);
      });
      return done.caseId;
    },
  };
}

export type CaseActions = ReturnType<typeof useCaseActions>;

/** The end of a sentence that says what was added. */
export function repeatsIn({ repeats, updated }: Merge<Case>): string {
  const updates =
    updated.length > 0
      ? `, updating ${plural(updated.length, TRAITS[subjectOf(updated[0] ?? {})].item)}`
      : "";
  return repeats > 0 ? `; ${plural(repeats, "repeat")} merged${updates}` : "";
}

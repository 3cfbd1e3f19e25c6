import { useState } from "react";
import { plural } from "@/lib/base/text.ts";
import type { AddCasesReply } from "@/lib/contract/cases.ts";
import type { Merge } from "@/lib/tuning/cases/merge.ts";
import type { Case, StoredCase } from "@/lib/workspace/cases.ts";
import { shownLabel, shownName } from "../../cases/case-text.ts";
import { type NewCases, useAddCases, useChangeCases } from "../../data/cases.ts";

/** `caseId` is the case to show once it is undone. */
type UndoableChange = { summary: string; caseId?: string; revert(): Promise<unknown> };

/** The changes that the list can make to its cases, each of which can be undone. */
export function useCaseActions(workspaceId: string, cases: readonly StoredCase[]) {
  const adding = useAddCases(workspaceId);
  const changing = useChangeCases(workspaceId);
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

    label({ id, called, expected: before }: StoredCase, expected: Case["expected"]): void {
      track(changing.mutateAsync({ label: [{ id, expected }] }), {
        summary: `${shownName(called, 40)} → ${shownLabel(expected)}`,
        caseId: id,
        revert: () => changing.mutateAsync({ label: [{ id, expected: before }] }),
      });
    },

    remove(items: readonly StoredCase[]): void {
      const [first] = items;
      track(changing.mutateAsync({ remove: items.map(({ id }) => id) }), {
        summary: `Deleted ${first && items.length === 1 ? shownName(first.called, 40) : plural(items.length, "case")}`,
        caseId: first?.id,
        revert: () => adding.mutateAsync({ cases: [...items] }),
      });
    },

    /** Rejects if the server refuses the cases, so that the calling form can show the error. */
    async add(request: NewCases): Promise<AddCasesReply> {
      const reply = await adding.mutateAsync(request);
      const updated = new Set(reply.updated.map(({ id }) => id));
      const label = cases.filter(({ id }) => updated.has(id)).map(({ id, expected }) => ({ id, expected }));
      remember({
        summary: `Added ${plural(reply.added.length, "case")}${repeatsIn(reply)}`,
        revert: () => changing.mutateAsync({ label, remove: reply.added.map(({ id }) => id) }),
      });
      return reply;
    },

    /** Undoes the last change, and returns the id of its case. An undo that fails can be tried again. */
    undo(): string | undefined {
      const done = history.at(-1);
      if (!done) return undefined;
      setError(null);
      forget(done);
      done.revert().catch((refusal: Error) => {
        remember(done);
        setError(refusal);
      });
      return done.caseId;
    },
  };
}

export type CaseActions = ReturnType<typeof useCaseActions>;

/** The end of a sentence that says what was added. */
export function repeatsIn({ repeats, updated }: Merge<Case>): string {
  const updates = updated.length > 0 ? `, updating ${plural(updated.length, "case")}` : "";
  return repeats > 0 ? `; ${plural(repeats, "repeat")} merged${updates}` : "";
}

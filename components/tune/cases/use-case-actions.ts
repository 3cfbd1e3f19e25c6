import { useState } from "react";
import { plural } from "@/lib/base/text.ts";
import type { AddCasesReply } from "@/lib/contract/cases.ts";
import type { Merge } from "@/lib/tuning/cases/merge.ts";
import type { Case, StoredCase } from "@/lib/workspace/cases.ts";
import { shownLabel, shownName } from "../../cases/case-text.ts";
import { type NewCases, useAddCases, useChangeCases } from "../../data/cases.ts";

/** Something done, with the way back. `caseId` is the case to show once it is undone. */
type Done = { summary: string; caseId?: string; takeBack(): Promise<unknown> };

/** The changes that the list can make to its cases, each of which can be undone. */
export function useCaseActions(workspaceId: string, cases: readonly StoredCase[]) {
  const adding = useAddCases(workspaceId);
  const changing = useChangeCases(workspaceId);
  const [history, setHistory] = useState<Done[]>([]);
  const [error, setError] = useState<Error | null>(null);

  const remember = (done: Done): void => setHistory((earlier) => [...earlier, done]);
  const forget = (done: Done): void => setHistory((earlier) => earlier.filter((other) => other !== done));

  /** The page shows a change before it is saved, so it can be undone from then on. */
  function track(saving: Promise<unknown>, done: Done): void {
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
        takeBack: () => changing.mutateAsync({ label: [{ id, expected: before }] }),
      });
    },

    remove(items: readonly StoredCase[]): void {
      const [first] = items;
      track(changing.mutateAsync({ remove: items.map(({ id }) => id) }), {
        summary: `Deleted ${first && items.length === 1 ? shownName(first.called, 40) : plural(items.length, "case")}`,
        caseId: first?.id,
        takeBack: () => adding.mutateAsync({ cases: [...items] }),
      });
    },

    /** It rejects with a refusal, for the form that asked to show. */
    async add(request: NewCases): Promise<AddCasesReply> {
      const reply = await adding.mutateAsync(request);
      const updated = new Set(reply.updated.map(({ id }) => id));
      const label = cases.filter(({ id }) => updated.has(id)).map(({ id, expected }) => ({ id, expected }));
      remember({
        summary: `Added ${plural(reply.added.length, "case")}${repeatsIn(reply)}`,
        takeBack: () => changing.mutateAsync({ label, remove: reply.added.map(({ id }) => id) }),
      });
      return reply;
    },

    /** Gives the id of the case that it concerned. An undo that fails can be tried again. */
    undo(): string | undefined {
      const done = history.at(-1);
      if (!done) return undefined;
      setError(null);
      forget(done);
      done.takeBack().catch((refusal: Error) => {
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

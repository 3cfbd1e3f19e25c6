import { useMemo } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { type Subject, subjectOf } from "@/lib/workspace/case-subject.ts";
import { savedMessageCases } from "@/lib/workspace/message-cases.ts";
import { useCases } from "../../data/cases.ts";

/** The user's own cases of one subject. For intents they are the saved messages that the Rules screen shows too. */
export function useOwnCases({ id, intentTests }: StoredWorkspace, subject: Subject) {
  const query = useCases(id);
  const source = subject === "intents" ? intentTests : undefined;
  const messages = useMemo(() => source && savedMessageCases(source), [source]);
  const stored = useMemo(
    () => query.data?.filter((item) => subjectOf(item) === subject),
    [query.data, subject],
  );
  return { cases: messages ?? stored, query };
}

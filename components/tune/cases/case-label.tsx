import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { subjectOf } from "@/lib/workspace/case-subject.ts";
import type { Case, StoredCase } from "@/lib/workspace/cases.ts";
import { AliasAction } from "../../cases/alias-action.tsx";
import { useAlias } from "../../cases/use-alias.ts";
import { ErrorNotice } from "../../ui/notice.tsx";
import { AnswerSearch } from "./answer-search.tsx";
import { LABEL_TITLES, LabelChoices, withAnswer } from "./label-choices.tsx";
import { useAnswers } from "./use-answers.ts";
import { useCaseActions } from "./use-case-actions.ts";
import { useOwnCases } from "./use-own-cases.ts";

/** Edits the label of one stored case. Each change is saved at once. */
export function CaseLabel({ workspace, case: given }: { workspace: StoredWorkspace; case: StoredCase }) {
  // Read from the cache, since the caller's copy can be stale until scoring has finished.
  const subject = subjectOf(given);
  const { cases = [] } = useOwnCases(workspace, subject);
  const item = cases.find(({ id }) => id === given.id) ?? given;
  const actions = useCaseActions(workspace, subject, cases);
  const answers = useAnswers(workspace, item);
  const alias = useAlias(workspace, item);
  const label = (expected: Case["expected"]) => actions.label(item, expected);
  return (
    <div className="flex min-w-0 flex-col gap-2">
      {subject === "intents" && <p className="text-xs font-medium">{LABEL_TITLES.intents}</p>}
      <LabelChoices expected={item.expected} answers={answers} most={3} onChange={label} />
      <AnswerSearch
        key={item.id}
        answers={answers}
        onPick={(name, isExtra) => label(isExtra ? withAnswer(item.expected, name, subject) : [name])}
      />
      <AliasAction alias={alias} />
      <p role="status" className="text-xs font-medium text-warn empty:hidden">
        {actions.isSaving && "Saving…"}
      </p>
      <ErrorNotice error={actions.error} />
    </div>
  );
}

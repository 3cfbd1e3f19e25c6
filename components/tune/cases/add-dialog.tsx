import { useMutation } from "@tanstack/react-query";
import { useDeferredValue, useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { identityOf } from "@/lib/tuning/cases/merge.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import type { Subject } from "@/lib/workspace/case-subject.ts";
import type { Case, StoredCase } from "@/lib/workspace/cases.ts";
import { shownLabel } from "../../cases/case-text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog, DialogActions } from "../../ui/dialog.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import { Section } from "../../ui/section.tsx";
import { AnswerSearch } from "./answer-search.tsx";
import { LABEL_TITLES, LabelChoices, withAnswer } from "./label-choices.tsx";
import { useAnswers } from "./use-answers.ts";
import type { CaseActions } from "./use-case-actions.ts";
import { useMessageForm } from "./use-message-form.tsx";
import { useNameForm } from "./use-name-form.tsx";
import { useValueForm } from "./use-value-form.tsx";

export type AddingProps = {
  subject: Subject;
  workspace: StoredWorkspace;
  cases: readonly StoredCase[];
  add: CaseActions["add"];
  onClose(): void;
};

const BLANKS: Record<Subject, Omit<Case, "expected" | "origin">> = {
  names: { called: "" },
  values: { called: "", reference: { tool: "", parameter: "", kind: "id", known: [] } },
  intents: { called: "", isMessage: true },
};

export function AddDialog({ subject, workspace, cases, add, onClose }: AddingProps) {
  const forms = { names: useNameForm(workspace), values: useValueForm(), intents: useMessageForm() };
  const { fields, item: typed } = forms[subject];
  const [expected, setExpected] = useState<Case["expected"]>(null);
  const needsLabel = subject === "intents";
  const item: Case = { ...(typed ?? BLANKS[subject]), expected, origin: "typed" };
  const answers = useAnswers(workspace, { ...item, called: useDeferredValue(item.called) });
  const save = useMutation({ mutationFn: () => add({ cases: [item], relabel: true }), onSuccess: onClose });
  const kept =
    typed && cases.find((other) => other.called === item.called && identityOf(other) === identityOf(item));

  return (
    <Dialog title={`New ${TRAITS[subject].item}`} onClose={onClose}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate();
        }}
      >
        {fields}
        {kept && (
          <p className="-mt-2 text-xs text-muted">
            This is a {needsLabel ? "saved message" : "case"} already ({shownLabel(kept.expected, subject)}).
          </p>
        )}
        <Section
          title={LABEL_TITLES[subject]}
          aside={!needsLabel && <span className="text-xs text-muted">Or label it later</span>}
        >
          <LabelChoices expected={expected} answers={answers} most={typed ? 3 : 0} onChange={setExpected} />
          <AnswerSearch
            answers={answers}
            onPick={(name) => setExpected(withAnswer(expected, name, subject))}
          />
        </Section>
        <ErrorNotice error={save.error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            variant="primary"
            disabled={!typed || ((needsLabel || kept) && !expected)}
            busy={save.isPending}
          >
            {kept ? "Change its label" : "Add"}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}

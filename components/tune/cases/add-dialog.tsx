import { useMutation } from "@tanstack/react-query";
import { useDeferredValue, useState } from "react";
import { LIMITS } from "@/lib/base/limits.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { identityOf } from "@/lib/tuning/cases/merge.ts";
import type { Case, StoredCase } from "@/lib/workspace/cases.ts";
import { shownLabel } from "../../cases/case-text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog, DialogActions } from "../../ui/dialog.tsx";
import { Field, Input, Select } from "../../ui/field.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import { Section } from "../../ui/section.tsx";
import { LabelChoices } from "./label-choices.tsx";
import { ToolSearch } from "./tool-search.tsx";
import { indexOf, useCandidates } from "./use-candidates.ts";
import type { CaseActions } from "./use-case-actions.ts";

export type AddingProps = {
  workspace: StoredWorkspace;
  cases: readonly StoredCase[];
  add: CaseActions["add"];
  onClose(): void;
};

export function AddDialog({ workspace, cases, add, onClose }: AddingProps) {
  const [called, setCalled] = useState("");
  const [intent, setIntent] = useState("");
  const [expected, setExpected] = useState<Case["expected"]>(null);
  const item: Case = { called, expected, intent: intent || undefined, origin: "typed" };
  const { tools } = indexOf(workspace.tools);
  const candidates = useCandidates(workspace, { ...item, called: useDeferredValue(called) });
  const save = useMutation({ mutationFn: () => add({ cases: [item], relabel: true }), onSuccess: onClose });
  const isReal = tools.has(called);
  const kept = cases.find((other) => other.called === called && identityOf(other) === identityOf(item));

  return (
    <Dialog title="New case" onClose={onClose}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate();
        }}
      >
        <Field
          label="Wrong name"
          hint={
            kept
              ? `This is a case already (${shownLabel(kept.expected)}).`
              : "Exactly as a model wrote it, or might."
          }
          error={isReal ? "A tool has this name, so it is not a wrong one." : undefined}
        >
          {(control) => (
            <Input
              {...control}
              mono
              required
              data-autofocus
              maxLength={LIMITS.toolNameLength}
              value={called}
              onChange={(event) => setCalled(event.target.value)}
            />
          )}
        </Field>
        {workspace.intents.length > 0 && (
          <Field label="Intent">
            {(control) => (
              <Select {...control} value={intent} onChange={(event) => setIntent(event.target.value)}>
                <option value="">None: any tool may be suggested</option>
                {workspace.intents.map(({ name }) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
              </Select>
            )}
          </Field>
        )}
        <Section
          title="It should have called"
          aside={<span className="text-xs text-muted">Or label it later</span>}
        >
          <LabelChoices
            item={item}
            candidates={called ? candidates.slice(0, 3) : []}
            tools={tools}
            onChange={setExpected}
          />
          <ToolSearch
            tools={tools}
            onPick={(name) => setExpected([...new Set([...(expected ?? []), name])])}
          />
        </Section>
        <ErrorNotice error={save.error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            variant="primary"
            disabled={isReal || (kept && !expected)}
            busy={save.isPending}
          >
            {kept ? "Change its label" : "Add"}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}

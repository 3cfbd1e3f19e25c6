import { setUrlState } from "../../data/use-url-state.ts";
import { CallRuleEditor } from "../../rules/calls/call-rule-editor.tsx";
import { useCallRuleDraft } from "../../rules/calls/use-call-rule-draft.ts";
import { useScope } from "../../rules/calls/use-scope.ts";
import { useExamples } from "../../rules/calls/use-trials.ts";
import { Dialog } from "../../ui/dialog.tsx";
import type { WhatIf } from "./use-what-if.ts";

/** The Rules screen's editor for the call rule that the address names, writing to the draft. */
export function RuleDialog({ whatIf }: { whatIf: WhatIf }) {
  const draft = useCallRuleDraft(whatIf.drafted, {
    name: "what-if",
    save: async (edits) => whatIf.edit(edits),
  });
  const scope = useScope(whatIf.drafted);
  const examples = useExamples(draft);
  if (!draft.isOpen) return null;
  return (
    <Dialog
      title={draft.current ? `Change ${draft.name} in the draft` : "Add a rule to the draft"}
      shape="wide"
      onClose={() => setUrlState({ rule: null, new: null })}
    >
      <div className="@container -m-4 *:border-l-0 *:bg-surface">
        <CallRuleEditor draft={draft} scope={scope} examples={examples} action="Put in the draft" />
      </div>
    </Dialog>
  );
}

import { Plus } from "lucide-react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { Button } from "../../ui/button.tsx";
import { RulesFrame } from "../rules-frame.tsx";
import { useRuleChanges } from "../use-rule-changes.ts";
import { CallRuleList } from "./call-rule-list.tsx";
import { CallTester } from "./call-tester.tsx";
import { openCallRule, useCallRuleDraft } from "./use-call-rule-draft.ts";
import { useScope } from "./use-scope.ts";
import { useExamples } from "./use-trials.ts";

export function CallRulesView({ workspace: latest }: { workspace: StoredWorkspace }) {
  const changes = useRuleChanges(latest);
  const draft = useCallRuleDraft(latest);
  const examples = useExamples(draft);
  const { workspace } = draft;
  const scope = useScope(workspace);
  const shared = { draft, scope, examples, apply: changes.apply };

  return (
    <RulesFrame
      workspace={workspace}
      view="calls"
      changes={changes}
      tabs={{ list: { label: "List", content: <CallRuleList {...shared} /> } }}
      tester={<CallTester {...shared} />}
      failing={examples.failing.length}
    >
      <Button small variant="primary" icon={Plus} onClick={() => openCallRule()}>
        New rule
      </Button>
    </RulesFrame>
  );
}

import { ClipboardPaste, Plus } from "lucide-react";
import { lazy, Suspense } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { setUrlState, useUrlState } from "../../data/use-url-state.ts";
import { Button } from "../../ui/button.tsx";
import { labelWithCount, RulesFrame } from "../rules-frame.tsx";
import { useRuleChanges } from "../use-rule-changes.ts";
import { Matrix } from "./matrix.tsx";
import { RuleList } from "./rule-list.tsx";
import { Tester } from "./tester.tsx";
import { useAnalysis } from "./use-analysis.ts";
import { openRule, useRuleDrafts } from "./use-rule-drafts.ts";
import { WarningList } from "./warning-list.tsx";

const MappingDialog = lazy(() => import("./mapping-dialog.tsx"));

export function IntentsView({ workspace: latest }: { workspace: StoredWorkspace }) {
  const changes = useRuleChanges(latest);
  const drafts = useRuleDrafts(latest);
  const { workspace } = drafts;
  const analysis = useAnalysis(workspace, drafts.open);
  const isPasting = useUrlState("paste") !== undefined;
  const shared = { analysis, apply: changes.apply };
  const pasteButton = (busy: boolean) => (
    <Button small icon={ClipboardPaste} busy={busy} onClick={() => setUrlState({ paste: "mapping" })}>
      Paste a mapping
    </Button>
  );

  return (
    <RulesFrame
      workspace={workspace}
      view="intents"
      changes={changes}
      tabs={{
        list: { label: "List", content: <RuleList drafts={drafts} {...shared} /> },
        matrix: { label: "Matrix", content: <Matrix workspace={workspace} {...shared} /> },
        warnings: {
          label: labelWithCount("Warnings", analysis.warnings.length, "warn"),
          content: <WarningList rules={workspace.intents} {...shared} />,
        },
      }}
      tester={<Tester drafts={drafts} {...shared} />}
      failing={analysis.results.filter(({ passes }) => passes === false).length}
    >
      <Suspense fallback={pasteButton(true)}>
        {pasteButton(false)}
        {isPasting && (
          <MappingDialog
            workspace={workspace}
            names={analysis.names}
            apply={changes.apply}
            onClose={() => setUrlState({ paste: null })}
          />
        )}
      </Suspense>
      <Button small variant="primary" icon={Plus} onClick={() => openRule()}>
        New rule
      </Button>
    </RulesFrame>
  );
}

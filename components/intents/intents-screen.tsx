"use client";

import { ClipboardPaste, Plus } from "lucide-react";
import { type ComponentProps, lazy, Suspense } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { useEditWorkspace } from "../data/workspaces.ts";
import { WithWorkspace } from "../shell/with-workspace.tsx";
import { Button } from "../ui/button.tsx";
import { Count } from "../ui/count.tsx";
import { Notice } from "../ui/notice.tsx";
import { ScreenBar, ViewSwitch } from "../ui/screen-bar.tsx";
import { useMediaQuery } from "../ui/use-media-query.ts";
import { ChangeNotice } from "./change-notice.tsx";
import { Matrix } from "./matrix.tsx";
import { RuleList } from "./rule-list.tsx";
import { Tester } from "./tester.tsx";
import { useAnalysis } from "./use-analysis.ts";
import { useRuleChanges } from "./use-rule-changes.ts";
import { openRule, useRuleDrafts } from "./use-rule-drafts.ts";
import { WarningList } from "./warning-list.tsx";

const MappingDialog = lazy(() => import("./mapping-dialog.tsx"));

export function IntentsScreen() {
  return <WithWorkspace screen={Intents} />;
}

function Intents({ workspace: latest }: { workspace: StoredWorkspace }) {
  const changes = useRuleChanges(latest);
  const drafts = useRuleDrafts(latest);
  const { workspace } = drafts;
  const analysis = useAnalysis(workspace, drafts.open);
  const isTesterDocked = useMediaQuery("(min-width: 64rem)");
  const isPasting = useUrlState("paste") !== undefined;

  const views = {
    rules: labelWithCount("Rules", workspace.intents.length, "neutral"),
    matrix: "Matrix",
    warnings: labelWithCount("Warnings", analysis.warnings.length, "warn"),
    ...(!isTesterDocked && {
      tester: labelWithCount("Tester", analysis.results.filter(({ passes }) => !passes).length, "bad"),
    }),
  };
  const named = useUrlState("view");
  const view = (Object.keys(views) as (keyof typeof views)[]).find((each) => each === named) ?? "rules";
  const shared = { analysis, apply: changes.apply };
  const pasteButton = (busy: boolean) => (
    <Button small icon={ClipboardPaste} busy={busy} onClick={() => setUrlState({ paste: "mapping" })}>
      Paste a mapping
    </Button>
  );

  return (
    <div className="flex min-h-0 flex-1">
      <div className="relative flex min-w-0 flex-1 flex-col">
        <ScreenBar
          title="Intents"
          beside={
            <ViewSwitch
              options={views}
              value={view}
              onChange={(next) => setUrlState({ view: next === "rules" ? null : next })}
            />
          }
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
        </ScreenBar>
        {!analysis.policy.gates.intent && <GateOff workspaceId={workspace.id} />}
        <div key={view} className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
          {view === "rules" && <RuleList drafts={drafts} {...shared} />}
          {view === "matrix" && <Matrix workspace={workspace} {...shared} />}
          {view === "warnings" && <WarningList rules={workspace.intents} {...shared} />}
          {view === "tester" && <Tester drafts={drafts} {...shared} />}
        </div>
        <ChangeNotice changes={changes} />
      </div>
      {isTesterDocked && (
        <aside
          aria-label="Tester"
          className="relative w-88 shrink-0 overflow-y-auto border-l bg-surface xl:w-96"
        >
          <h2 className="sticky top-0 z-10 flex h-11 items-center border-b bg-surface px-4 font-semibold">
            Tester
          </h2>
          <Tester drafts={drafts} {...shared} />
        </aside>
      )}
    </div>
  );
}

function labelWithCount(label: string, count: number, tone: ComponentProps<typeof Count>["tone"]) {
  return (
    <>
      {label} {count > 0 && <Count of={count} tone={tone} />}
    </>
  );
}

function GateOff({ workspaceId }: { workspaceId: string }) {
  const edit = useEditWorkspace(workspaceId);
  const action = (
    <Button small onClick={() => edit.mutate([{ type: "patch-policy", patch: { gates: { intent: null } } }])}>
      Turn it on
    </Button>
  );
  return (
    <Notice tone="warn" action={action} className="mx-4 mt-3">
      The intent gate is off in this workspace's policy, so these rules stop no call.
    </Notice>
  );
}

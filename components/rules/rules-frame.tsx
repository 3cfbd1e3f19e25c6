import type { ComponentProps, ReactNode } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { useEditWorkspace } from "../data/workspaces.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Count } from "../ui/count.tsx";
import { Notice } from "../ui/notice.tsx";
import { ScreenBar, ViewSwitch } from "../ui/screen-bar.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { useMediaQuery } from "../ui/use-media-query.ts";
import { ChangeNotice } from "./change-notice.tsx";
import type { useRuleChanges } from "./use-rule-changes.ts";

type Tab = { label: ReactNode; content: ReactNode };

type Props = {
  workspace: StoredWorkspace;
  view: "calls" | "intents";
  changes: ReturnType<typeof useRuleChanges>;
  tabs: { list: Tab } & Record<string, Tab>;
  /** Beside the tabs where there is room, and otherwise one of them. */
  tester: ReactNode;
  /** How many saved tests fail. */
  failing: number;
  /** The view's actions. */
  children: ReactNode;
};

/** The parts of the address that belong to one view. Drafts are kept elsewhere, so none is lost with them. */
const CLOSED = { tab: null, rule: null, intent: null, new: null, q: null, only: null };

/** What both views of the Rules screen have: the bar, the tester's place and the notices. */
export function RulesFrame({ workspace, view, changes, tester, failing, children, ...props }: Props) {
  const isTesterDocked = useMediaQuery("(min-width: 64rem)");
  const tabs = new Map(Object.entries(props.tabs));
  if (!isTesterDocked)
    tabs.set("tester", { label: labelWithCount("Tester", failing, "bad"), content: tester });
  const named = useUrlState("tab") ?? "";
  const tab = tabs.has(named) ? named : "list";
  const gate = view === "calls" ? "rules" : "intent";

  return (
    <div className="flex min-h-0 flex-1">
      <div className="relative flex min-w-0 flex-1 flex-col">
        <ScreenBar
          title="Rules"
          beside={
            <ViewSwitch
              options={{
                calls: labelWithCount("Call rules", workspace.rules.length, "neutral"),
                intents: labelWithCount("Intents", workspace.intents.length, "neutral"),
              }}
              value={view}
              onChange={(next) => setUrlState({ ...CLOSED, view: next === "calls" ? null : next }, "push")}
            />
          }
        >
          {tabs.size > 1 && (
            <Segmented
              hideLabel
              label="Show"
              options={Object.fromEntries([...tabs].map(([key, { label }]) => [key, label]))}
              value={tab}
              onChange={(next) => setUrlState({ tab: next === "list" ? null : next })}
              className="mr-1.5"
            />
          )}
          {children}
        </ScreenBar>
        {!resolvePolicy(workspace.policy).gates[gate] && <GateOff workspaceId={workspace.id} gate={gate} />}
        <div key={tab} className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
          {tabs.get(tab)?.content}
        </div>
        <ChangeNotice changes={changes} />
      </div>
      {isTesterDocked && (
        <aside
          aria-label="Tester"
          className="relative w-88 shrink-0 overflow-y-auto border-l bg-surface xl:w-96"
        >
          <h2 className="sticky top-0 z-10 flex h-11 items-center justify-between border-b bg-surface px-4 font-semibold">
            Tester {failing > 0 && <Badge tone="bad">{failing} failing</Badge>}
          </h2>
          {tester}
        </aside>
      )}
    </div>
  );
}

export function labelWithCount(label: string, count: number, tone: ComponentProps<typeof Count>["tone"]) {
  return (
    <>
      {label} {count > 0 && <Count of={count} tone={tone} />}
    </>
  );
}

function GateOff({ workspaceId, gate }: { workspaceId: string; gate: "rules" | "intent" }) {
  const edit = useEditWorkspace(workspaceId);
  const action = (
    <Button small onClick={() => edit.mutate([{ type: "patch-policy", patch: { gates: { [gate]: null } } }])}>
      Turn it on
    </Button>
  );
  return (
    <Notice tone="warn" action={action} className="mx-4 mt-3">
      The {gate} gate is off in this workspace's policy, so these rules stop no call.
    </Notice>
  );
}

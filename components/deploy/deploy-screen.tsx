"use client";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { WithWorkspace } from "../shell/with-workspace.tsx";
import { ScreenBar, ViewSwitch } from "../ui/screen-bar.tsx";
import { CiView, LibraryView } from "./guides.tsx";
import { ProxyView } from "./proxy-view.tsx";
import { StackChoice, useStack } from "./stack-choice.tsx";
import { TracesView } from "./traces-view.tsx";

export function DeployScreen() {
  return <WithWorkspace screen={Deploy} />;
}

function Deploy({ workspace }: { workspace: StoredWorkspace }) {
  const named = useUrlState("view");
  const view = named === "traces" || named === "ci" ? named : "guard";
  const stack = useStack();
  const proxy = "proxy" in stack ? stack.proxy : undefined;
  return (
    <>
      <ScreenBar
        title="Deploy"
        beside={
          <ViewSwitch
            options={{ guard: "Guard", traces: "Send traces", ci: "CI" }}
            value={view}
            onChange={(next) => setUrlState({ view: next === "guard" ? null : next }, "push")}
          />
        }
      />
      <div key={view} className="relative min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto flex max-w-7xl flex-col gap-4 p-4 sm:p-6">
          {view === "ci" ? (
            <p className="text-base font-medium sm:leading-8">
              Fail a build when a change to the tools or the policy makes things worse.
            </p>
          ) : (
            <StackChoice variants={view === "traces" ? stack.traces : proxy} />
          )}
          {view === "guard" && "proxy" in stack && <ProxyView workspace={workspace} stack={stack} />}
          {view === "guard" && "library" in stack && <LibraryView workspace={workspace} {...stack.library} />}
          {view === "traces" && <TracesView workspaceId={workspace.id} traces={stack.traces} />}
          {view === "ci" && <CiView workspace={workspace} />}
        </div>
      </div>
    </>
  );
}

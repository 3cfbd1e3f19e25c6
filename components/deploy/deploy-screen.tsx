"use client";
import clsx from "clsx";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { RecordingNotice } from "../runs/recording-notice.tsx";
import { WithWorkspace } from "../shell/with-workspace.tsx";
import { ScreenBar, ViewSwitch } from "../ui/screen-bar.tsx";
import { CiView, LibraryView } from "./guides.tsx";
import { ProxyView } from "./proxy-view.tsx";

const VIEWS = {
  proxy: { View: ProxyView, lead: "Guard an agent in any language by changing its base URL." },
  library: { View: LibraryView, lead: "Guard a TypeScript agent in its own process, with no server." },
  ci: { View: CiView, lead: "Fail a build when a change to the tools or the policy makes things worse." },
};

export function DeployScreen() {
  return <WithWorkspace screen={Deploy} />;
}

function Deploy({ workspace }: { workspace: StoredWorkspace }) {
  const named = useUrlState("view");
  const view = named === "library" || named === "ci" ? named : "proxy";
  const { View, lead } = VIEWS[view];
  return (
    <>
      <ScreenBar
        title="Deploy"
        beside={
          <ViewSwitch
            options={{ proxy: "Proxy", library: "Library", ci: "CI" }}
            value={view}
            onChange={(next) => setUrlState({ view: next === "proxy" ? null : next }, "push")}
          />
        }
      />
      <div key={view} className="relative min-h-0 flex-1 overflow-y-auto">
        <div
          className={clsx(
            "mx-auto flex flex-col gap-4 p-4 sm:p-6",
            view === "proxy" ? "max-w-7xl" : "max-w-4xl",
          )}
        >
          <p className="text-base font-medium">{lead}</p>
          {view === "proxy" && <RecordingNotice />}
          <View workspace={workspace} />
        </div>
      </div>
    </>
  );
}

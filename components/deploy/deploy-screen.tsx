"use client";

import type { StoredWorkspace } from "@/lib/api/replies.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { WithWorkspace } from "../shell/with-workspace.tsx";
import { Segmented } from "../ui/segmented.tsx";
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
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-7xl flex-col gap-5 px-4 py-5 sm:px-6">
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <h1 className="text-xl font-semibold tracking-tight">Deploy</h1>
          <Segmented
            hideLabel
            label="View"
            options={{ proxy: "Proxy", library: "Library", ci: "CI" }}
            value={view}
            onChange={(next) => setUrlState({ view: next === "proxy" ? null : next }, "push")}
          />
          <p className="text-muted max-md:w-full">{lead}</p>
        </div>
        <View workspace={workspace} />
      </div>
    </div>
  );
}

"use client";

import type { StoredWorkspace } from "@/lib/api/replies.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { WithWorkspace } from "../shell/with-workspace.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { CasesView } from "./cases/cases-view.tsx";
import { LabView } from "./lab/lab-view.tsx";

export function TuneScreen() {
  return <WithWorkspace screen={Tune} />;
}

function Tune({ workspace }: { workspace: StoredWorkspace }) {
  const view = useUrlState("view") === "cases" ? "cases" : "lab";
  const heading = (
    <div className="mr-auto flex items-center gap-3">
      <h1 className="font-semibold">Tune</h1>
      <Segmented
        hideLabel
        label="View"
        options={{ lab: "Lab", cases: "Cases" }}
        value={view}
        onChange={(next) => setUrlState({ view: next === "cases" ? next : null, case: null }, "push")}
      />
    </div>
  );
  if (view === "lab") return <LabView workspace={workspace} heading={heading} />;
  return (
    <>
      <div className="flex h-11 shrink-0 items-center border-b bg-surface px-4">{heading}</div>
      <CasesView workspace={workspace} />
    </>
  );
}

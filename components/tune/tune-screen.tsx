"use client";

import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { useUrlState } from "../data/use-url-state.ts";
import { WithWorkspace } from "../shell/with-workspace.tsx";

import { CasesView } from "./cases/cases-view.tsx";
import { LabView } from "./lab/lab-view.tsx";

export function TuneScreen() {
  return <WithWorkspace screen={Tune} />;
}

function Tune({ workspace }: { workspace: StoredWorkspace }) {
  const View = useUrlState("view") === "cases" ? CasesView : LabView;
  return <View workspace={workspace} />;
}

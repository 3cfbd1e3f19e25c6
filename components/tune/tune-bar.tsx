import type { ReactNode } from "react";
import { setUrlState } from "../data/use-url-state.ts";
import { ScreenBar, ViewSwitch } from "../ui/screen-bar.tsx";

export function TuneBar({ view, children }: { view: "lab" | "cases"; children?: ReactNode }) {
  const views = (
    <ViewSwitch
      options={{ lab: "Lab", cases: "Cases" }}
      value={view}
      onChange={(next) => setUrlState({ view: next === "cases" ? next : null, case: null }, "push")}
    />
  );
  return (
    <ScreenBar title="Tune" beside={views}>
      {children}
    </ScreenBar>
  );
}

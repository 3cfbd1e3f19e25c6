import type { ReactNode } from "react";
import { setUrlState } from "../data/use-url-state.ts";
import { ScreenBar, ViewSwitch } from "../ui/screen-bar.tsx";

type View = "lab" | "cases";

/** Keeps the URL's other parameters, which hold the settings being tried. */
export function showView(view: View): void {
  setUrlState({ view: view === "cases" ? view : null, case: null }, "push");
}

export function TuneBar({ view, children }: { view: View; children?: ReactNode }) {
  const views = <ViewSwitch options={{ lab: "Lab", cases: "Cases" }} value={view} onChange={showView} />;
  return (
    <ScreenBar title="Tune" beside={views}>
      {children}
    </ScreenBar>
  );
}

import type { ReactNode } from "react";
import { setUrlState } from "../data/use-url-state.ts";
import { ScreenBar } from "../ui/screen-bar.tsx";
import { Segmented } from "../ui/segmented.tsx";

export function TuneBar({ view, children }: { view: "lab" | "cases"; children?: ReactNode }) {
  const views = (
    <Segmented
      hideLabel
      label="View"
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

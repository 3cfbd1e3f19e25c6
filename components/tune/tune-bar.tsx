import type { ReactNode } from "react";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { SUBJECTS, type Subject } from "@/lib/workspace/case-subject.ts";
import { setUrlState } from "../data/use-url-state.ts";
import { ScreenBar, ViewSwitch } from "../ui/screen-bar.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { showSubject, useSubject } from "./subject.ts";

const SUBJECT_LABELS = Object.fromEntries(SUBJECTS.map((subject) => [subject, TRAITS[subject].label]));

type View = "lab" | "cases";

/** Keeps the URL's other parameters, which hold the settings being tried. */
export function showView(view: View): void {
  setUrlState({ view: view === "cases" ? view : null, case: null }, "push");
}

export function TuneBar({ view, children }: { view: View; children?: ReactNode }) {
  const subject = useSubject();
  const views = (
    <>
      <ViewSwitch options={{ lab: "Lab", cases: "Cases" }} value={view} onChange={showView} />
      <Segmented<Subject>
        hideLabel
        label="Subject"
        options={SUBJECT_LABELS}
        value={subject}
        onChange={showSubject}
      />
    </>
  );
  return (
    <ScreenBar title="Tune" beside={views}>
      {children}
    </ScreenBar>
  );
}

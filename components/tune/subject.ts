import { SUBJECTS, type Subject } from "@/lib/workspace/case-subject.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";

/** The parameters that pick among one subject's cases, and mean nothing for another's. */
const PICKS = ["case", "caseId", "outcome", "bin", "kind", "got", "intent", "probe", "sets"];

export function useSubject(): Subject {
  const asked = useUrlState("subject");
  return SUBJECTS.find((subject) => subject === asked) ?? "names";
}

/** Keeps the settings being tried, so that one Apply can save those of every subject. */
export function showSubject(subject: Subject): void {
  const cleared = Object.fromEntries(PICKS.map((key) => [key, null]));
  setUrlState({ ...cleared, subject: subject === "names" ? null : subject }, "push");
}

import type { Subject } from "../../workspace/case-subject.ts";
import type { CaseOutcome } from "./outcomes.ts";
import { TRAITS } from "./subjects.ts";

export const OUTCOME_LABELS: Record<CaseOutcome, string> = {
  right: "Right",
  misleading: "Misleading",
  missed: "Missed",
  silent: "Rightly silent",
};

export function meaningOf(outcome: CaseOutcome, subject: Subject): string {
  const { answer } = TRAITS[subject];
  return {
    right: `Suggests a right ${answer} first`,
    misleading: `Suggests a wrong ${answer} first`,
    missed: `Silent, though a ${answer} fits`,
    silent: `Silent, and no ${answer} fits`,
  }[outcome];
}

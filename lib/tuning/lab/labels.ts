import type { Subject } from "../../workspace/case-subject.ts";
import type { CaseOutcome } from "./outcomes.ts";
import { TRAITS } from "./subjects.ts";

type Wording = Record<CaseOutcome, { label: string; meaning: string }>;

const ofSuggestions = ({ answer }: { answer: string }): Wording => ({
  right: { label: "Right", meaning: `Suggests a right ${answer} first` },
  misleading: { label: "Misleading", meaning: `Suggests a wrong ${answer} first` },
  missed: { label: "Missed", meaning: `Silent, though a ${answer} fits` },
  silent: { label: "Rightly silent", meaning: `Silent, and no ${answer} fits` },
});

/** What each subject calls the four outcomes. */
export const OUTCOME_WORDING: Record<Subject, Wording> = {
  names: ofSuggestions(TRAITS.names),
  values: ofSuggestions(TRAITS.values),
  intents: {
    right: { label: "Right", meaning: "Gets its own intent" },
    misleading: { label: "Wrong intent", meaning: "Gets one that does not fit" },
    missed: { label: "Missed", meaning: "Gets none, though one fits" },
    silent: { label: "Rightly none", meaning: "Gets none, and none fits" },
  },
};

/** The two good outcomes as a phrase: "right or rightly silent". */
export function goodOutcomes(subject: Subject): string {
  return `right or ${OUTCOME_WORDING[subject].silent.label.toLowerCase()}`;
}

export const NO_OUT_OF_SCOPE =
  "No message here is out of scope, so nothing shows how often an unrelated message gets an intent. Add some with no intent.";

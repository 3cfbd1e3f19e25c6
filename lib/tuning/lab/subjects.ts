import { type ResolvedPolicy, thresholdFor } from "../../validator/policy.ts";
import type { Subject } from "../../workspace/case-subject.ts";

/** What the lab must know of a subject, besides how its cases are made and scored. */
type SubjectTraits = {
  label: string;
  /** What one case is called, what it holds, and what it can be answered with. */
  item: string;
  mistake: string;
  answer: string;
  /** The gate that sends the suggestions, and the template that holds them. An intent is not suggested. */
  sentBy?: { gate: "name" | "values"; template: "suggestions" | "valueSuggestions" };
  /** The setting that the line moves. */
  setting: "threshold" | "valueThreshold" | "exampleThreshold";
};

export const TRAITS: Record<Subject, SubjectTraits> = {
  names: {
    label: "Names",
    item: "case",
    mistake: "wrong name",
    answer: "tool",
    sentBy: { gate: "name", template: "suggestions" },
    setting: "threshold",
  },
  values: {
    label: "Values",
    item: "case",
    mistake: "invented value",
    answer: "value",
    sentBy: { gate: "values", template: "valueSuggestions" },
    setting: "valueThreshold",
  },
  intents: {
    label: "Intents",
    item: "message",
    mistake: "message",
    answer: "rule",
    setting: "exampleThreshold",
  },
};

/** The score that a subject's best candidate must exceed. Only a name's depends on the intent in force. */
export function thresholdOf(subject: Subject, policy: ResolvedPolicy, intent?: string): number {
  return subject === "names" ? thresholdFor(policy, intent) : policy[TRAITS[subject].setting];
}

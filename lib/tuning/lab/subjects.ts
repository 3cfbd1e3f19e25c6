import { type ResolvedPolicy, thresholdFor } from "../../validator/policy.ts";
import type { Subject } from "../../workspace/case-subject.ts";

/** What the lab must know of a subject, besides how its cases are made and scored. */
type SubjectTraits = {
  label: string;
  /** What a model got wrong, and what it is offered instead. */
  mistake: string;
  answer: string;
  /** The gate that sends the suggestions, and the template that holds them. */
  gate: "name" | "values";
  template: "suggestions" | "valueSuggestions";
  /** The score that a suggestion must exceed, for a call made under an intent or under none. */
  thresholdIn(policy: ResolvedPolicy, intent: string | undefined): number;
};

export const TRAITS: Record<Subject, SubjectTraits> = {
  names: {
    label: "Names",
    mistake: "wrong name",
    answer: "tool",
    gate: "name",
    template: "suggestions",
    thresholdIn: thresholdFor,
  },
  values: {
    label: "Values",
    mistake: "invented value",
    answer: "value",
    gate: "values",
    template: "valueSuggestions",
    thresholdIn: ({ valueThreshold }) => valueThreshold,
  },
};

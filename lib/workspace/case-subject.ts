import type { Case } from "./cases.ts";

// Apart from the schema, so that the Playground can name a subject without loading Zod.

/** What a case is about. Each subject has its own threshold, and they share one lab. */
export const SUBJECTS = ["names", "values", "intents"] as const;
export type Subject = (typeof SUBJECTS)[number];

export function subjectOf({ reference, isMessage }: Pick<Case, "reference" | "isMessage">): Subject {
  if (isMessage) return "intents";
  return reference ? "values" : "names";
}

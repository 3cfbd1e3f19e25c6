export const LESSON_LIMITS = {
  title: 100,
  text: 2_000,
  value: 20_000,
  predictions: 6,
  knobs: 12,
  checks: 50,
} as const;

/** What the gates make of a call. A rule that asks for approval holds it. */
export const VERDICTS = ["accepted", "rejected", "held"] as const;

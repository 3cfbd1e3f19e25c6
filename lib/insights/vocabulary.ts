/** Where calls come from. */
export const SOURCES = ["import", "spans", "proxy", "playground"] as const;
export type Source = (typeof SOURCES)[number];

/** What a tool answered. A call that was stopped, or whose result the log lacks, has `none`. */
export const RESULTS = ["ok", "error", "none"] as const;
export type Result = (typeof RESULTS)[number];

/** The kinds of call that are counted. One call is usually of several. */
export const OUTCOMES = {
  failed: "Its result is an error",
  rejected: "A gate rejects it",
  caught: "Rejected, and its result is an error",
  blocked: "Rejected, and its result is no error: harm prevented, or a false alarm",
  worked: "Blocked, although its tool ran and answered without an error",
  missed: "Accepted, and its result is an error",
  recovered: "It failed or was rejected, and a later try in the same turn went through",
  repeated: "It failed or was rejected, and the model sent the very same call again in that turn",
  unchecked: "Its name went unchecked, since the log has no tool definitions",
  prevented: "Blocked, and marked as harm prevented",
  falseAlarm: "Blocked, and marked as a false alarm",
  repaired:
    "Accepted once its name or arguments are repaired. A logged result is that of the call as it was sent",
} as const;
export type Outcome = keyof typeof OUTCOMES;
export const OUTCOME_NAMES = Object.keys(OUTCOMES) as Outcome[];

/** A user's reading of a blocked call. */
export const MARKS = ["prevented", "falseAlarm"] as const satisfies Outcome[];
export type Mark = (typeof MARKS)[number];

/** What a replay counts, under the saved workspace and under the draft. */
export const REPLAY_OUTCOMES = [
  "rejected",
  "caught",
  "blocked",
  "worked",
  "repaired",
  "missed",
] as const satisfies Outcome[];
export type ReplayOutcome = (typeof REPLAY_OUTCOMES)[number];

/** Stands for the model of a log that names none. */
export const UNKNOWN_MODEL = "unknown";

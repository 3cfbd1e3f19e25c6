export const STAGES = ["generate", "validate", "execute", "capture"] as const;
export type Stage = (typeof STAGES)[number];

const error = (stage: Stage, label: string) => ({ stage, label, isError: true });
const warning = (stage: Stage, label: string) => ({ stage, label, isError: false });

/** Every diagnosis of an attempt. An error fails it; a warning is only shown. */
export const FINDINGS = {
  prose: error("generate", "Prose instead of code"),
  "cut-off": error("generate", "Code cut off"),
  "syntax-error": error("validate", "Syntax error"),
  "blocked-import": error("validate", "Blocked import"),
  "blocked-call": error("validate", "Blocked function"),
  "unknown-import": error("validate", "Invented import"),
  "unusual-code": warning("validate", "Unusual code"),
  exception: error("execute", "Exception"),
  "tool-error": error("execute", "A tool call failed"),
  timeout: error("execute", "Out of time"),
  "call-limit": error("execute", "Too many calls"),
  crash: error("execute", "The worker was stopped"),
  unavailable: error("validate", "Python did not start"),
  "output-clipped": warning("execute", "Output clipped"),
  "result-missing": error("capture", "No result"),
  "result-none": error("capture", "Empty result"),
  "result-printed": error("capture", "Printed, not returned"),
  "result-local": error("capture", "Result out of scope"),
  "result-unreadable": error("capture", "Unreadable result"),
  "result-type": warning("capture", "Result of an odd type"),
  "result-clipped": warning("capture", "Result clipped"),
};
export type FindingCode = keyof typeof FINDINGS;

/** For one attempt. Lengths count characters as Python does, where JavaScript may count two. */
export const CODE_LIMITS = { output: 20_000, result: 200_000, calls: 100 } as const;

export const DEFAULT_TIME_LIMIT_MS = 10_000;

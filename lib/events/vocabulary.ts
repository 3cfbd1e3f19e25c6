// These lists live apart from their schemas so that a page can name them without loading Zod.

export const FAULT_KINDS = [
  "typo",
  "namespace",
  "synonym",
  "invented",
  "leaked-token",
  "wrong-tool",
  "bad-arguments",
  "broken-json",
  "sloppy-json",
  "leaked-call",
] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

export const FAULT_LABELS: Record<FaultKind, string> = {
  typo: "Typo",
  namespace: "Namespace",
  synonym: "Synonym",
  invented: "Invented tool",
  "leaked-token": "Leaked token",
  "wrong-tool": "Wrong tool",
  "bad-arguments": "Bad arguments",
  "broken-json": "Broken JSON",
  "sloppy-json": "Sloppy JSON",
  "leaked-call": "Call in the text",
};

export const ENDED_STATUSES = ["completed", "failed", "stopped", "interrupted"] as const;
export const RUN_STATUSES = ["running", "waiting", ...ENDED_STATUSES] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export function hasEnded(status: RunStatus): boolean {
  return status !== "running" && status !== "waiting";
}

import { CODE_FAULTS } from "./modes/code-vocabulary.ts";
import { WORKFLOW_FAULTS } from "./modes/workflow-vocabulary.ts";

// These lists live apart from their schemas so that a page can name them without loading Zod.

export const MODES = ["chat", "workflow", "mission", "code"] as const;
export type ModeName = (typeof MODES)[number];

export const PROXY_MODES = ["observe", "enforce"] as const;
export type ProxyMode = (typeof PROXY_MODES)[number];

/** The faults that are injected into a tool call. */
export const CALL_FAULTS = {
  typo: { label: "Typo", effect: "misspells the name" },
  namespace: { label: "Namespace", effect: "adds a prefix" },
  synonym: { label: "Synonym", effect: "rewords the name" },
  invented: { label: "Invented tool", effect: "makes up a name" },
  "leaked-token": { label: "Leaked token", effect: "adds template markup" },
  "wrong-tool": { label: "Wrong tool", effect: "swaps in another tool" },
  "bad-arguments": { label: "Bad arguments", effect: "breaks the schema" },
  "broken-json": { label: "Broken JSON", effect: "cuts the arguments off" },
  "sloppy-json": { label: "Sloppy JSON", effect: "a slip that can be repaired" },
  "leaked-call": { label: "Call in the text", effect: "writes the call as markup" },
} as const;
export type CallFaultKind = keyof typeof CALL_FAULTS;

export const FAULTS = { ...CALL_FAULTS, ...WORKFLOW_FAULTS, ...CODE_FAULTS };
export type FaultKind = keyof typeof FAULTS;

const kindsOf = <Kind extends FaultKind>(faults: Record<Kind, unknown>) => Object.keys(faults) as Kind[];

export const FAULT_KINDS = kindsOf(FAULTS);
export const CALL_FAULT_KINDS = kindsOf(CALL_FAULTS);

export const FAULTS_BY_MODE: Record<ModeName, FaultKind[]> = {
  chat: CALL_FAULT_KINDS,
  workflow: kindsOf(WORKFLOW_FAULTS),
  mission: CALL_FAULT_KINDS,
  code: kindsOf(CODE_FAULTS),
};

export function isCallFault(kind: FaultKind): kind is CallFaultKind {
  return kind in CALL_FAULTS;
}

export const ENDED_STATUSES = ["completed", "failed", "stopped", "interrupted"] as const;
export const RUN_STATUSES = ["running", "waiting", ...ENDED_STATUSES] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export function hasEnded(status: RunStatus): boolean {
  return status !== "running" && status !== "waiting";
}

import type { ModeName } from "./vocabulary.ts";

/** The faults that are injected into a tool call. */
export const CALL_FAULTS = {
  typo: { label: "Typo", effect: "misspells the name" },
  namespace: { label: "Namespace", effect: "adds a prefix" },
  synonym: { label: "Synonym", effect: "rewords the name" },
  invented: { label: "Invented tool", effect: "makes up a name" },
  "leaked-token": { label: "Leaked token", effect: "adds template markup" },
  "wrong-tool": { label: "Wrong tool", effect: "swaps in another tool" },
  "bad-arguments": { label: "Bad arguments", effect: "breaks the schema" },
  "invented-value": { label: "Invented value", effect: "makes up an id or an address" },
  "broken-json": { label: "Broken JSON", effect: "cuts the arguments off" },
  "sloppy-json": { label: "Sloppy JSON", effect: "a slip that can be repaired" },
  "leaked-call": { label: "Call in the text", effect: "writes the call as markup" },
} as const;
export type CallFaultKind = keyof typeof CALL_FAULTS;

/** The faults that are injected into a written workflow. */
const WORKFLOW_FAULTS = {
  "invented-action": { label: "Invented action", effect: "makes up an action" },
  "invented-trigger": { label: "Invented trigger", effect: "makes up a trigger" },
  "invented-toolkit": { label: "Invented toolkit", effect: "makes up a toolkit" },
  "invented-several": { label: "Several inventions", effect: "all three at once" },
  "trigger-as-action": { label: "Trigger as action", effect: "puts a trigger among the actions" },
  "bad-step-arguments": { label: "Bad arguments", effect: "breaks an action's schema" },
  "unknown-dependency": { label: "Unknown dependency", effect: "waits for a step that is not there" },
  "cyclic-dependency": { label: "Cycle", effect: "makes steps wait for each other" },
  "cut-off-workflow": { label: "Cut-off JSON", effect: "ends the reply early" },
} as const;

/** The faults that are injected into written code. */
export const CODE_FAULTS = {
  prose: { label: "Prose", effect: "talks instead of coding" },
  "invented-import": { label: "Invented import", effect: "imports a missing tool" },
  "syntax-error": { label: "Syntax error", effect: "leaves a bracket open" },
  "blocked-import": { label: "Blocked import", effect: "imports subprocess" },
  exception: { label: "Exception", effect: "opens a missing file" },
  "endless-loop": { label: "Endless loop", effect: "never finishes" },
  "no-result": { label: "No result", effect: "sets another variable" },
  "none-result": { label: "Result is None", effect: "sets _result to None" },
  "printed-result": { label: "Printed result", effect: "prints the answer" },
  "odd-result": { label: "Odd result", effect: "wraps the answer in a set" },
} as const;
export type CodeFaultKind = keyof typeof CODE_FAULTS;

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

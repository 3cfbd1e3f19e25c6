/** The faults that are injected into a written workflow. */
export const WORKFLOW_FAULTS = {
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

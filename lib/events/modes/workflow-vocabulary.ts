/** The faults that are injected into a written workflow. */
export const WORKFLOW_FAULTS = {
  "invented-action": { label: "Invented action", effect: "makes up an action" },
} as const;

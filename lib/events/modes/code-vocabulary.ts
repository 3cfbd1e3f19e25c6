/** The faults that are injected into written code. */
export const CODE_FAULTS = {
  prose: { label: "Prose", effect: "talks instead of coding" },
} as const;

/** The events after which a run waits for its page. */
export const CODE_WAITS: readonly string[] = ["code-requested"];

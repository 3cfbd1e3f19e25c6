// These lists live apart from their schemas so that a page can name them without loading Zod.

export const MODES = ["chat", "workflow", "mission", "code"] as const;
export type ModeName = (typeof MODES)[number];

export const PROXY_MODES = ["observe", "enforce"] as const;
export type ProxyMode = (typeof PROXY_MODES)[number];

export const ENDED_STATUSES = ["completed", "failed", "stopped", "interrupted"] as const;
export const RUN_STATUSES = ["running", "waiting", ...ENDED_STATUSES] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export function hasEnded(status: RunStatus): boolean {
  return status !== "running" && status !== "waiting";
}

/** The events after which a code run waits for its page. */
export const CODE_WAITS: readonly string[] = ["code-requested", "code-awaited"];

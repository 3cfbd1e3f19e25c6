import { CHECKS, INTENT_CHECKS } from "../../lint/findings.ts";

const { prerequisite, ...warnings } = CHECKS;

/** The Lint tab's checks, in its order, plus the errors that the app reports on importing or editing a tool,
 * and the Rules screen's warnings about examples. */
export const LINT_CHECKS = {
  unusable: {
    title: "Definitions that cannot be used",
    severity: "error",
    why: "No call can pass the gates under these definitions.",
  },
  prerequisite,
  confusable: {
    title: "Confusable names",
    severity: "warning",
    why: "A call to the wrong one of two real tools passes the name gate.",
  },
  ...warnings,
  ...INTENT_CHECKS,
} as const;

export type LintCheck = keyof typeof LINT_CHECKS;

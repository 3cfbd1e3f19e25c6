/** From this score on, two names are reported as confusable. */
export const CONFUSABLE = 0.75;

export type Severity = "error" | "warning";

/** What the lint looks for in single tools, the worst first, each with the reason to care. */
export const CHECKS = {
  prerequisite: {
    title: "Prerequisites that cannot be met",
    severity: "error",
    why: "The order gate rejects every call to these tools, and the model cannot recover.",
  },
  "refused-name": {
    title: "Names that a provider refuses",
    severity: "warning",
    why: "Toolgate sends such a tool under another name. Sent as it is, it makes the provider refuse the whole request.",
  },
  "refused-schema": {
    title: "Schemas that a provider refuses",
    severity: "warning",
    why: "Toolgate sends such a schema with its branches merged, and checks calls against the original. Sent as it is, it makes the provider refuse the whole request.",
  },
  description: {
    title: "Missing or repeated descriptions",
    severity: "warning",
    why: "The model has only the name to choose by.",
  },
  "example-id": {
    title: "Example ids and addresses",
    severity: "warning",
    why: "A model that lacks the real value copies the example, and the values gate rejects it. Say where the value comes from instead.",
  },
  reference: {
    title: "References that name no parameter",
    severity: "warning",
    why: "The entry does nothing, so the parameter that it was meant for is checked as inferred.",
  },
  style: {
    title: "Mixed naming styles",
    severity: "warning",
    why: "A model tends to spell a name in the style of the others around it.",
  },
  schema: {
    title: "Patterns and parameters that are not enforced as written",
    severity: "warning",
    why: "The arguments gate lets through, or asks for, something that the schema's author did not mean.",
  },
  alias: {
    title: "Ambiguous aliases",
    severity: "warning",
    why: "Name repair uses an alias only when it stands for exactly one tool.",
  },
} as const satisfies Record<string, { title: string; severity: Severity; why: string }>;

export type Check = keyof typeof CHECKS;
export type LintFinding = { check: Check; tool: string; message: string };

/** What the lint looks for in the examples of intent rules. */
export const INTENT_CHECKS = {
  "example-taken": {
    title: "Examples that another rule's pattern takes",
    severity: "warning",
    why: "Keywords and patterns come before examples, so such a message never gets the rule that it is an example of.",
  },
  overlap: {
    title: "Rules whose examples overlap",
    severity: "warning",
    why: "A message for one of them can get the other, and be refused the tools that it needs. Join them, or give them examples that differ.",
  },
} as const satisfies Record<string, { title: string; severity: Severity; why: string }>;

export type IntentFinding = {
  check: keyof typeof INTENT_CHECKS;
  rule: string;
  other: string;
  /** The example of `rule`, and for an overlap the one of `other` that it is like. */
  examples: string[];
  message: string;
};

import type { IntentRule, Policy } from "../../validator/schema.ts";
import type { Knob, Setup } from "./lesson.ts";

export function withPolicy(setup: Setup, changes: Policy): Setup {
  return { ...setup, policy: { ...setup.policy, ...changes } };
}

function withRule(setup: Setup, name: string, changes: Partial<IntentRule>): Setup {
  return {
    ...setup,
    intents: setup.intents.map((rule) => (rule.name === name ? { ...rule, ...changes } : rule)),
  };
}

export function listIn(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

export function retriesKnob(initial: number): Knob {
  return {
    id: "retries",
    area: "Policy",
    label: "Retries",
    control: "number",
    max: 8,
    step: 1,
    initial: String(initial),
    apply: (setup, value) => withPolicy(setup, { maxRetries: Number(value) }),
  };
}

export function allowedToolsKnob(intent: string, initial: string): Knob {
  return {
    id: "allowed",
    area: "Rules",
    label: `Tools that “${intent}” allows`,
    hint: "Names or globs, separated by commas",
    control: "text",
    initial,
    apply: (setup, value) => withRule(setup, intent, { allowedTools: listIn(value) }),
  };
}

export function violationKnob(intent: string): Knob {
  return {
    id: "violation",
    area: "Rules",
    label: "On a forbidden tool",
    control: "choice",
    choices: { abort: "Abort", retry: "Retry" },
    initial: "abort",
    apply: (setup, value) => withRule(setup, intent, { onViolation: value === "retry" ? "retry" : "abort" }),
  };
}

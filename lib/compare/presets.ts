import { DEFAULT_SCORER } from "../validator/policy.ts";
import type { Policy } from "../validator/schema.ts";

type Preset = { label: string; note: string; policy: Policy };

/** Turns name repair off: a repaired name gets no feedback, and feedback is what these presets compare. */
const feedback = (policy: Policy): Policy => ({ gates: { name: true }, repairNames: false, ...policy });

/** The policies that a column can start from, each as an override of the workspace's. */
export const PRESETS = {
  none: {
    label: "No validator",
    note: "Nothing is checked or repaired. A wrong name fails when it is run.",
    policy: {
      gates: { name: false, intent: false, arguments: false, values: false, order: false, rules: false },
      repairArguments: false,
      repairNames: false,
    },
  },
  bare: {
    label: "Bare error",
    note: "The model is told only that the tool does not exist.",
    policy: feedback({ feedback: "bare" }),
  },
  list: {
    label: "Full list",
    note: "The model is sent the tools that it may use, by group.",
    policy: feedback({ feedback: "list" }),
  },
  sequence: {
    label: "Sequence suggestions",
    note: "The model is sent the names that share the most characters.",
    policy: feedback({ feedback: "suggestions", scorer: "sequence" }),
  },
  layered: {
    label: "Layered suggestions",
    note: "The model is sent the tools that are closest in spelling and meaning.",
    policy: feedback({ feedback: "suggestions", scorer: "layered" }),
  },
  workspace: { label: "Workspace policy", note: "The policy as it is saved in the workspace.", policy: {} },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;

export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

/** A policy with some settings replaced. Gates, templates and weights are replaced one by one. */
export function overridePolicy(base: Policy, override: Policy = {}): Policy {
  const { threshold, intentThresholds, ...unscaled } = base;
  // A threshold means nothing on another scorer's scale.
  const keepsScorer = !override.scorer || override.scorer === (base.scorer ?? DEFAULT_SCORER);
  const merged = (key: "gates" | "templates" | "weights") =>
    base[key] && override[key] && { [key]: { ...base[key], ...override[key] } };
  const { exampleThreshold, ...kept } = keepsScorer ? base : unscaled;
  // Nor on another intent matcher's.
  const keepsMatcher = !override.intentMatcher || override.intentMatcher === (base.intentMatcher ?? "words");
  return {
    ...kept,
    ...(keepsMatcher && exampleThreshold !== undefined && { exampleThreshold }),
    ...override,
    ...merged("gates"),
    ...merged("templates"),
    ...merged("weights"),
  };
}

import { PRESETS } from "../../lib/compare/presets.ts";
import type { Policy } from "../../lib/validator/schema.ts";

/** Enough for a rejection, two lookups, the call itself and two more mistakes. */
export const MOST_STEPS = 6;

/** The policies that are compared. The last one is compared with each of the others. */
export const CONDITIONS: { name: string; label: string; policy: Policy }[] = [
  { name: "none", ...PRESETS.none },
  {
    name: "bare",
    label: "Bare error",
    policy: { feedback: "bare", templates: { arguments: "Invalid arguments for tool '{name}'." } },
  },
  { name: "feedback", label: "Toolgate's feedback", policy: {} },
];

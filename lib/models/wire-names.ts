import { NAME_RULES } from "../dialects/wire-rules.ts";
import type { Model } from "../events/model.ts";
import { renamesFor } from "../formats/renames.ts";

/** The names that a provider would refuse, each with the name to send instead. */
export function wireNames(names: readonly string[], provider: Model["provider"]): Map<string, string> {
  return provider === "simulated" || provider === "manual" || provider === "local"
    ? new Map()
    : renamesFor(names, NAME_RULES[provider]);
}

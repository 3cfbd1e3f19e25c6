import type { Model } from "../../events/model.ts";

/** The word matcher declines when its best confidence is at or under this. */
export const CONFIDENCE_FLOOR = 0.15;

/** Who chose a mission's tool. Only `model` is a real model. */
export const SELECTORS = ["model", "simulated", "hand", "words", "forced"] as const;
export type Selector = (typeof SELECTORS)[number];

/** How an approved mission can end. */
export const MISSION_OUTCOMES = [
  "succeeded",
  "mismatch",
  "rejected",
  "no-selection",
  "tool-failed",
  "denied",
  "error",
  "stopped",
  "interrupted",
] as const;
export type MissionOutcome = (typeof MISSION_OUTCOMES)[number];

type Start = { model: Model; options?: { selector?: Selector; forceTool?: string | null } };

export function selectorOf({ options, model }: Start): Selector {
  if (options?.forceTool) return "forced";
  if (options?.selector === "words") return "words";
  if (model.provider === "manual") return "hand";
  return model.provider === "simulated" ? "simulated" : "model";
}

/** Whether the run's model, or the user in its place, is asked at all. */
export function asksModel(selector: Selector): boolean {
  return selector !== "words" && selector !== "forced";
}

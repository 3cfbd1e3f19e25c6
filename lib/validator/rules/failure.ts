import { clip } from "../../base/text.ts";
import { type Node, sourceOf } from "./syntax.ts";

/** Why a part of a condition has no value. The message continues a sentence that starts with the part's text. */
export class ConditionFailure extends Error {
  constructor(
    reason: string,
    public node?: Node,
  ) {
    super(reason);
  }
}

export function describeFailure(error: unknown): string {
  if (!(error instanceof ConditionFailure)) return error instanceof Error ? error.message : String(error);
  return `${error.node ? `\`${clip(sourceOf(error.node), 80)}\`` : "The condition"} ${error.message}`;
}

/** The work that one evaluation may do. A step is about the time of one operator on small values. */
export const MOST_STEPS = 5_000_000;
const TOO_MUCH_WORK = new Error("The condition needs too much work for values of this size");
let stepsLeft = MOST_STEPS;

export function allowSteps(steps: number): void {
  stepsLeft = steps;
}

/** Counts work. Once the steps have run out every call throws. */
export function spend(steps: number): void {
  stepsLeft -= steps;
  if (stepsLeft < 0) throw TOO_MUCH_WORK;
}

/** Counts the work of reading all of a value. */
export function spendOn(value: unknown): void {
  if (typeof value === "string") spend(value.length >> 4);
  else if (Array.isArray(value)) {
    spend(value.length);
    for (const item of value) spendOn(item);
  } else if (value instanceof Map) {
    spend(value.size);
    for (const member of value.values()) spendOn(member);
  }
}

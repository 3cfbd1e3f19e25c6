import type { Fault, Model } from "../../events/model.ts";
import type { Policy } from "../../validator/schema.ts";
import type { PresetName } from "./presets.ts";

export const BATCH_LIMITS = { prompts: 1000, promptLength: 10_000, columns: 6, concurrency: 16 };

/** A message, and the tools of which any one is a right answer to it. */
export type BatchPrompt = { prompt: string; expected: string[] };

/** A comparison that is offered with one click. */
export type Starter = BatchPrompt & { title: string; note: string; fault: Fault; presets: PresetName[] };

export type Column = {
  label: string;
  preset: PresetName;
  /** The whole policy that its runs are under. */
  policy: Policy;
  model: Model;
  /** A key came with the request. It is not stored, so after a restart it has to be sent again. */
  typedKey: boolean;
};

/** What a batch was asked to do. It never changes, and never holds a key. */
export type Plan = {
  prompts: BatchPrompt[];
  columns: Column[];
  faults: Fault[];
  concurrency: number;
  approvals: "approve" | "deny";
  realMcp: boolean;
};

/** The prompts take the faults in turn, and a prompt has the same one in every column. */
export function faultFor({ faults }: Pick<Plan, "faults">, prompt: number): Fault | undefined {
  return faults[prompt % faults.length];
}

/** Cells are run prompt by prompt, so that a batch which is cut short still compares like with like. */
export function placeOf({ columns }: Plan, position: number): { prompt: number; column: number } {
  return { prompt: Math.floor(position / columns.length), column: position % columns.length };
}

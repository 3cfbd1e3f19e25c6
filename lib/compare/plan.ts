import type * as z from "zod";
import type { Fault } from "../events/model.ts";
import type { PresetName } from "./presets.ts";
import type { columnSchema, planSchema } from "./schema.ts";

export const BATCH_LIMITS = { prompts: 1000, promptLength: 10_000, columns: 6, concurrency: 16 };

/** A message and its expected tools. A call to any one of them counts as right. */
export type BatchPrompt = Plan["prompts"][number];

/** A comparison that is offered with one click. */
export type Starter = BatchPrompt & { title: string; note: string; fault?: Fault; presets: PresetName[] };

export type Column = z.infer<typeof columnSchema>;

/** What a batch was asked to do. It never changes, and never holds a key. */
export type Plan = z.infer<typeof planSchema>;

/** Faults rotate: with two, prompts 0, 2, 4… get the first. A prompt has the same fault in every column. */
export function faultFor({ faults }: Pick<Plan, "faults">, prompt: number): Fault | undefined {
  return faults[prompt % faults.length];
}

/** Cells are run prompt by prompt, so that a batch which is cut short still compares like with like. */
export function placeOf({ columns }: Plan, position: number): { prompt: number; column: number } {
  return { prompt: Math.floor(position / columns.length), column: position % columns.length };
}

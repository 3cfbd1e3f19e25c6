import * as z from "zod";
import { LIMITS } from "../base/limits.ts";
import { jsonObjectSchema } from "../validator/schema.ts";

/** A wrong name, with the tools that it should have led to. */
export const caseSchema = z.object({
  called: z.string().max(LIMITS.toolNameLength),
  /** The acceptable tools. Empty when no tool does the job; `null` until someone has said. */
  expected: z.array(z.string().max(LIMITS.toolNameLength)).max(LIMITS.acceptableTools).nullable(),
  arguments: jsonObjectSchema.optional(),
  /** The intent rule that the call was made under. It limits the candidates, and may have its own threshold. */
  intent: z.string().optional(),
  /** The kind of fault, such as `typo`. */
  kind: z.string().max(100).optional(),
  origin: z.enum(["run", "file", "typed", "synthetic", "field"]),
  /** For a case from another project, the key of its catalog. Otherwise the workspace's is used. */
  catalog: z.string().optional(),
  /** Where it was seen: an address, or a run's id. */
  source: z.string().max(2000).optional(),
  /** The name came from an injected fault or the simulated model, not from a real one. */
  simulated: z.boolean().optional(),
  /** The label is a model's judgement, which no person has checked. */
  labelledBy: z.literal("model").optional(),
  /** The tool that the model's retry succeeded with: a likely label, until someone confirms it. */
  proposed: z.string().optional(),
});

export const storedCaseSchema = caseSchema.extend({ id: z.string() });

/** What came of adding cases to those kept. */
export const mergeSchema = z.object({
  added: z.array(storedCaseSchema),
  updated: z.array(storedCaseSchema).describe("Kept cases that a repeat gave a label or a proposal."),
  repeats: z.int().describe("How many of the new cases were there already, or came twice."),
  conflicts: z.int().describe("How many of the repeats had another label."),
});

export type Case = z.infer<typeof caseSchema>;
export type StoredCase = z.infer<typeof storedCaseSchema>;
export type LabelledCase = StoredCase & { expected: string[] };

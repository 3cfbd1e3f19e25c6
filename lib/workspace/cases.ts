import * as z from "zod";
import { LIMITS } from "../base/limits.ts";
import { inventedValueSchema, jsonObjectSchema } from "../validator/schema.ts";
import { FIELD_MATCHES } from "../validator/values/suggest.ts";

const wordSchema = z.string().max(LIMITS.toolNameLength);
const labelSchema = z.array(wordSchema).max(LIMITS.acceptableTools);

/** A value that stood in the conversation, with the text around it. `where` completes "Seen in …". */
const weighedSchema = z.object({
  value: wordSchema,
  excerpt: z.string().max(2 * LIMITS.toolNameLength),
  where: wordSchema,
  field: z.enum(FIELD_MATCHES).optional(),
});

/** Where an invented value was passed, and the known values that it was weighed against. */
const referenceSchema = z.object({
  tool: wordSchema,
  parameter: wordSchema.min(1),
  kind: inventedValueSchema.shape.kind,
  known: z.array(weighedSchema).max(LIMITS.knownValuesPerCase),
});

/** A wrong name or an invented value, with the tools or the known values that it should have led to. */
export const caseSchema = z.object({
  called: wordSchema,
  /** The acceptable suggestions. Empty when silence is right; `null` until someone has said. */
  expected: labelSchema.nullable(),
  /** Only a case about a value has this. */
  reference: referenceSchema.optional(),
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
  /** The mistake came from an injected fault or the simulated model, not from a real one. */
  simulated: z.boolean().optional(),
  /** The label is a model's judgement, which no person has checked. */
  labelledBy: z.literal("model").optional(),
  /** A likely label from the model's retry, until someone confirms it: one answer, or a list as in `expected`. */
  proposed: z.union([z.string(), labelSchema]).optional(),
});

export const storedCaseSchema = caseSchema.extend({ id: z.string() });

/** What came of adding cases to those kept. */
export const mergeSchema = z.object({
  added: z.array(storedCaseSchema),
  updated: z.array(storedCaseSchema).describe("Kept cases that a repeat gave a label or a proposal."),
  repeats: z.int().describe("How many of the new cases were there already, or came twice."),
  conflicts: z.int().describe("How many of the repeats had another label."),
});

export type Case = z.infer<typeof caseSchema> & {
  /**
   * A case about an intent, with the message in `called` and its rule in `expected`. It is never stored as a
   * case, but made from one of the workspace's saved messages or from a rule's example.
   */
  isMessage?: true;
  /** For a rule's example, the round in which the rule is without it. See `left-out.ts`. */
  leftOutIn?: number;
};
export type StoredCase = Case & { id: string };
export type LabelledCase = StoredCase & { expected: string[] };
export type CaseReference = z.infer<typeof referenceSchema>;

/** The label that a retry proposes. */
export function proposalOf({ proposed }: Pick<Case, "proposed">): string[] | undefined {
  return typeof proposed === "string" ? [proposed] : proposed;
}

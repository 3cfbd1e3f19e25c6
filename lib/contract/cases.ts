import * as z from "zod";
import { findExcess } from "../base/json/measure.ts";
import { LIMITS } from "../base/limits.ts";
import { formatCount } from "../base/text.ts";
import { policySchema } from "../validator/schema.ts";
import type { mergeSchema } from "../workspace/cases.ts";
import { caseSchema, storedCaseSchema } from "../workspace/cases.ts";

const idSchema = z.string().regex(/^[\w-]{1,64}$/, "An id is up to 64 letters, digits, `_` and `-`");

/** The length is refused before any item is read. */
function caseList<Item extends z.ZodType>(item: Item) {
  const fits = (value: unknown) => !Array.isArray(value) || value.length <= LIMITS.cases;
  return z
    .custom<z.input<Item>[]>(fits, `At most ${formatCount(LIMITS.cases)} cases are allowed`)
    .pipe(z.array(item));
}

const newCaseSchema = caseSchema
  .extend({
    id: idSchema
      .optional()
      .describe("Puts a deleted case back in its place. An id that is in use is replaced."),
    expected: caseSchema.shape.expected.default(null),
    origin: caseSchema.shape.origin.default("typed"),
    catalog: z.never("A workspace's cases are scored against its own catalog").optional(),
  })
  .refine((item) => !findExcess(item.arguments ?? {}, LIMITS.argumentBytes), {
    path: ["arguments"],
    error: `Arguments may be at most 1 MB, and ${LIMITS.nesting} levels deep`,
  });

export const addCasesRequestSchema = z.object({
  cases: caseList(newCaseSchema),
  relabel: z.boolean().optional().describe("Lets a repeat replace the label that its case has."),
});

const labelChangeSchema = storedCaseSchema.pick({ id: true, expected: true, labelledBy: true }).extend({
  proposed: z.null().optional().describe("Removes the proposed label."),
  base: storedCaseSchema.shape.expected.optional().describe("The label that you began from."),
});

export const changeCasesRequestSchema = z.strictObject({
  label: caseList(labelChangeSchema).optional(),
  remove: caseList(z.string()).optional(),
});

export const findCaseRequestSchema = caseSchema.pick({
  called: true,
  arguments: true,
  intent: true,
  reference: true,
});

const noteSchema = z.string().trim().max(500);

export const revertPolicyRequestSchema = z.object({
  base: policySchema.optional().describe("The policy that you began from."),
});

export const applyPolicyRequestSchema = revertPolicyRequestSchema.extend({
  patch: z.record(z.string(), z.unknown()),
  note: noteSchema.optional(),
});

export const policyVersionSchema = z.object({
  number: z.int().describe("Counts from 1 in each workspace."),
  cause: z
    .enum(["applied", "reverted", "replaced"])
    .describe(
      "`replaced` is a policy set in some other way, recorded when an Apply or a revert replaced it.",
    ),
  policy: policySchema,
  note: noteSchema.optional(),
  createdAt: z.number(),
});

export type AddCasesRequest = z.output<typeof addCasesRequestSchema>;
export type AddCasesReply = z.infer<typeof mergeSchema>;
export type ChangeCasesRequest = z.output<typeof changeCasesRequestSchema>;
export type ApplyPolicyRequest = z.infer<typeof applyPolicyRequestSchema>;
export type PolicyVersion = z.infer<typeof policyVersionSchema>;

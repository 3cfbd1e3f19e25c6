import * as z from "zod";
import { heldBySchema } from "../events/schema.ts";
import { eventSchema } from "../modes/events.ts";
import { issueSchema, jsonObjectSchema } from "../validator/schema.ts";
import { judgementSchema } from "./replies.ts";
import { checkRequestSchema } from "./requests.ts";

export const schemaCheckRequestSchema = z.object({ schema: jsonObjectSchema });

export const trialRequestSchema = checkRequestSchema.extend({
  approvedRevision: z
    .int()
    .optional()
    .describe("Approves the call, as long as the workspace is still at the revision that asked."),
});

/** Each `path` is a JSON Pointer into the schema. A schema with errors cannot be saved. */
export const schemaReportSchema = z.object({ errors: z.array(issueSchema), warnings: z.array(issueSchema) });

type Execution = Extract<
  (typeof eventSchema.options)[number],
  z.ZodType<{ type: "tool-succeeded" | "tool-failed" }>
>;

const executions = eventSchema.options.filter((option): option is Execution =>
  ["tool-succeeded", "tool-failed"].includes(option.shape.type.value),
);

const judged = z.object({ judgement: judgementSchema.extend({ heldBy: heldBySchema.optional() }) });

/** What became of a call made outside any run. */
export const trialSchema = z.discriminatedUnion("status", [
  judged.extend({ status: z.literal("rejected") }),
  judged.extend({ status: z.literal("needs-approval"), revision: z.int() }),
  judged.extend({ status: z.literal("ran"), execution: z.union(executions), durationMs: z.number() }),
]);

export type SchemaReport = z.infer<typeof schemaReportSchema>;
export type TrialRequest = z.infer<typeof trialRequestSchema>;
export type Trial = z.infer<typeof trialSchema>;

import * as z from "zod";
import { heldBySchema } from "../events/schema.ts";
import { callSummarySchema } from "../insights/schema.ts";
import { callOutcomeSchema, lessonSchema, ownLessonSchema, settingValueSchema } from "../lessons/schema.ts";
import { GATES } from "../validator/vocabulary.ts";
import { judgementSchema } from "./replies.ts";

export const lessonHeadingSchema = lessonSchema.pick({
  id: true,
  revision: true,
  title: true,
  summary: true,
});

/** What a lesson takes from its run. */
export const lessonMaterialSchema = ownLessonSchema.pick({ workspace: true, recording: true });

export const lessonEditSchema = ownLessonSchema
  .omit({ workspace: true, recording: true })
  .extend({ revision: z.int().describe("The one that you began from.") });

export const lessonTrialRequestSchema = lessonMaterialSchema.extend({ knobs: ownLessonSchema.shape.knobs });

export const lessonTrialSchema = z.object({
  calls: z.array(z.object({ callId: z.string(), start: callOutcomeSchema, solution: callOutcomeSchema })),
});

export const lessonCheckRequestSchema = z.object({
  settings: z.record(z.string(), settingValueSchema).default({}).describe("By the id of a knob."),
});

export const lessonRunRequestSchema = lessonCheckRequestSchema.extend({
  check: z.int().min(0).default(0).describe("Which of the lesson's checks to run, from 0."),
});

export const checkResultSchema = z.union([
  z.object({ runId: z.string() }).describe("It passes if this run comes to what the check expects."),
  z.object({
    passed: z.boolean(),
    call: z.object({ name: z.string(), arguments: z.string() }),
    judgement: judgementSchema.extend({ heldBy: heldBySchema.optional() }),
    gates: z.record(z.enum(GATES), z.boolean()),
  }),
  z.object({
    passed: z.boolean(),
    count: z.int().describe("The logged calls that keep it from passing."),
    examples: z.array(callSummarySchema),
  }),
]);

export type LessonHeading = z.infer<typeof lessonHeadingSchema>;
export type LessonMaterial = z.infer<typeof lessonMaterialSchema>;
export type LessonEdit = z.infer<typeof lessonEditSchema>;
export type LessonRunRequest = z.infer<typeof lessonRunRequestSchema>;
export type CheckResult = z.infer<typeof checkResultSchema>;

import * as z from "zod";
import { messageSchema } from "../conversation/schema.ts";
import { faultSchema } from "../events/model.ts";
import { modeSchema } from "../events/schema.ts";
import { RUN_STATUSES } from "../events/vocabulary.ts";
import { problemSchema } from "../insights/schema.ts";
import { timedEventSchema } from "../modes/events.ts";
import { configSchema } from "../validator/schema.ts";
import { GATES } from "../validator/vocabulary.ts";
import { workspaceSchema } from "../workspace/schema.ts";
import { SETTINGS, type SettingName } from "./settings.ts";
import { LESSON_LIMITS, VERDICTS } from "./vocabulary.ts";

const text = z.string().trim().max(LESSON_LIMITS.text);
export const settingValueSchema = z.string().max(LESSON_LIMITS.value);

/** A setting that the learner may change. */
const knobSchema = z.object({
  id: z.string().max(100),
  setting: z.enum(Object.keys(SETTINGS) as SettingName[]),
  target: z.array(z.string()).max(2).describe("The gate, tool, parameter or rule that it is for."),
  start: settingValueSchema,
  solution: settingValueSchema,
});

/** A run that has ended, with all else that the gates read. */
const recordingSchema = z.object({
  events: z
    .array(timedEventSchema)
    .refine(
      (events) => events[0]?.type === "run-started" && events.at(-1)?.type === "run-ended",
      "Must begin with `run-started` and end with `run-ended`",
    ),
  messages: z.array(messageSchema).describe("The conversation before the run's first reply."),
  offered: configSchema.shape.tools
    .optional()
    .describe("An agent's own tools, which take their settings from the lesson's."),
  callable: z.array(z.string()).optional().describe("The only ones that its request let the model call."),
});

/** What the gates make of a call. */
export const callOutcomeSchema = z.object({
  verdict: z.enum(VERDICTS),
  suggests: z.string().optional().describe("The first suggestion, or empty for none."),
});

/** What a run comes to. `gate` and `suggests` are those of its first rejection. */
const runOutcomeSchema = z
  .object({
    status: z.enum(RUN_STATUSES),
    intent: z.string().nullable(),
    calls: z.int(),
    rejections: z.int(),
    gate: z.enum(GATES).nullable(),
    suggests: z.string(),
    ran: z.array(z.string()).describe("The calls that succeeded, by name."),
    ranLast: z.string(),
    usedFallback: z.boolean(),
  })
  .partial();

/** A recorded call is judged again. */
const callCheckSchema = z.object({ goal: text, callId: z.string(), expect: callOutcomeSchema });

/** The simulated model is run. */
const runCheckSchema = z.object({
  goal: text,
  prompt: z.string(),
  mode: modeSchema.optional(),
  fault: faultSchema.optional(),
  expect: runOutcomeSchema,
});

/** The sample log is judged again, and none of the tool's calls may have this outcome. */
const logCheckSchema = z.object({ goal: text, tool: z.string(), none: z.enum(["missed", "worked"]) });

/** A lesson on a recorded run, as a teacher makes it. */
export const ownLessonSchema = z.object({
  title: z.string().trim().min(1).max(LESSON_LIMITS.title),
  summary: text.default(""),
  situation: text.default(""),
  question: text.min(1),
  predictions: z.array(text.min(1)).min(2).max(LESSON_LIMITS.predictions),
  answer: z.int().min(0).describe("Which prediction comes true, from 0."),
  notes: z
    .record(z.string(), text)
    .default({})
    .describe("By an event's place in the run, from 1, or by a kind of frame, for the first of that kind."),
  task: text.default(""),
  hint: text.default(""),
  takeaway: text.default(""),
  knobs: z.array(knobSchema).max(LESSON_LIMITS.knobs),
  checks: z.array(callCheckSchema).max(LESSON_LIMITS.checks),
  workspace: workspaceSchema
    .pick({ intents: true, rules: true, policy: true })
    .extend({ tools: configSchema.shape.tools }),
  recording: recordingSchema,
});

/** Any lesson. Without a recording, the run of its first check is watched. */
export const lessonSchema = ownLessonSchema.extend({
  id: z.string(),
  revision: z.int().optional().describe("Goes up with each edit. A lesson that ships has none."),
  checks: z.array(z.union([callCheckSchema, runCheckSchema, logCheckSchema])),
  recording: recordingSchema.optional(),
  outcome: runOutcomeSchema.optional().describe("What the watched run must come to for `answer` to hold."),
  problems: z.array(problemSchema).optional().describe("Those of the sample log, for a lesson about it."),
});

export type Lesson = z.infer<typeof lessonSchema>;
export type OwnLesson = z.infer<typeof ownLessonSchema>;
export type Knob = z.infer<typeof knobSchema>;
export type Recording = z.infer<typeof recordingSchema>;
export type Check = Lesson["checks"][number];
export type CallCheck = z.infer<typeof callCheckSchema>;
export type LogCheck = z.infer<typeof logCheckSchema>;
export type CallOutcome = z.infer<typeof callOutcomeSchema>;
export type RunOutcome = z.infer<typeof runOutcomeSchema>;

/** By the id of a knob, the values that a learner has set. */
export type KnobValues = Record<string, string>;

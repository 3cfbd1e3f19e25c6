import * as z from "zod";
import { event } from "../../events/define.ts";
import { ENDED_STATUSES } from "../../events/vocabulary.ts";
import { jsonObjectSchema } from "../../validator/schema.ts";
import { MISSION_OUTCOMES, SELECTORS } from "./vocabulary.ts";

const labels = z.object({
  selector: z.enum(SELECTORS),
  simulated: z.boolean(),
  injected: z.boolean(),
  forced: z.boolean(),
  mocked: z.boolean(),
});

const findings = z.object({
  mission_id: z.string(),
  status: z.enum(ENDED_STATUSES),
  /** The tool that was selected, whether or not it was let run. */
  tool_used: z.string().nullable(),
  /** Always the word matcher's score: a model reports no confidence in a call. */
  tool_confidence: z.number().nullable(),
  intent: z.string().nullable(),
  /** `null` stands for any tool. */
  allowed_tools: z.array(z.string()).nullable(),
  execution_result: z.unknown().optional(),
  error: z.string().optional(),
});

export const auditRecordSchema = z.object({
  event_type: z.literal("mission_executed"),
  ...findings.shape,
  /** The call's only argument when that is a string, and otherwise all of them as JSON. */
  tool_input: z.string().optional(),
  tool_arguments: jsonObjectSchema.optional(),
  /** Whether the intent allows the tool; `null` when there was no tool, or no restriction. */
  tool_allowed: z.boolean().nullable(),
  outcome: z.enum(MISSION_OUTCOMES),
  objective: z.string(),
  /** The real model that selected the tool, if one did. */
  model: z.string().nullable(),
  ...labels.shape,
  timestamp: z.iso.datetime(),
});

export const missionReplySchema = z.object({
  success: z.boolean(),
  ...findings.shape,
  result_summary: z.string().optional(),
  ...labels.shape,
});

const match = z.object({ name: z.string(), confidence: z.number(), words: z.array(z.string()) });

export const missionEvents = [
  event("tool-selected", {
    /** `null` when the selector chose none. */
    selected: match.nullable(),
    /** The word matcher's best scores. */
    candidates: z.array(match),
  }),
  event("mission-executed", { reply: missionReplySchema, record: auditRecordSchema }),
] as const;

export type AuditRecord = z.infer<typeof auditRecordSchema>;
export type MissionReply = z.infer<typeof missionReplySchema>;
export type ToolMatch = z.infer<typeof match>;

declare module "../../events/schema.ts" {
  interface ModeEvents {
    mission: z.infer<(typeof missionEvents)[number]>;
  }
}

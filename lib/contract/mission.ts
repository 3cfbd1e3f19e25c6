import * as z from "zod";
import { ENDED_STATUSES } from "../events/vocabulary.ts";
import { auditRecordSchema } from "../modes/mission/events.ts";
import { figuresSchema } from "../modes/mission/figures-schema.ts";
import { MISSION_OUTCOMES, SELECTORS } from "../modes/mission/vocabulary.ts";
import { approvalRequestSchema } from "./requests.ts";

export const approveMissionRequestSchema = approvalRequestSchema.partial({ approve: true }).strict();

const moment = z
  .union(
    [z.iso.date(), z.iso.datetime({ offset: true })],
    "Expected an ISO date, or a date and time with its zone",
  )
  .transform(Date.parse);

/** Strict: a misspelt filter would otherwise be ignored, and return the whole log. */
export const auditFilterSchema = z.strictObject({
  workspaceId: z.string().optional(),
  status: z.enum(ENDED_STATUSES).optional(),
  outcome: z.enum(MISSION_OUTCOMES).optional(),
  selector: z.enum(SELECTORS).optional(),
  model: z.string().optional(),
  injected: z.stringbool().optional().describe("`true` or `false`."),
  intent: z.string().optional(),
  tool: z.string().optional(),
  q: z.string().max(1_000).optional().describe("Text that the objective holds, in any case."),
  since: moment.optional().describe("An ISO date, or a date and time with its zone."),
  until: moment.optional().describe("Written as `since` is."),
});

export const auditPageQuerySchema = auditFilterSchema.extend({
  before: z.string().optional().describe("The `next` of the previous page."),
  limit: z.coerce.number<number>().int().min(1).max(200).default(50),
});

export const auditExportQuerySchema = auditFilterSchema.extend({
  format: z.enum(["jsonl", "csv"]).default("jsonl"),
});

export const auditPageSchema = z.object({ records: z.array(auditRecordSchema), next: z.string().nullable() });

export const auditSummarySchema = z.object({
  total: z.int(),
  sources: z
    .array(figuresSchema)
    .describe("One entry for each source of selections, the largest first. Sources are never pooled."),
  intents: z
    .array(z.string())
    .describe("What there is to filter by in the workspace, whatever the other filters."),
  tools: z.array(z.string()),
});

/** A mission that has no audit record: not yet, or never, since it was not approved. */
export const unexecutedMissionSchema = z.object({
  success: z.literal(false),
  mission_id: z.string(),
  status: z.enum(["proposed", "running", "waiting", "declined", "stopped", "interrupted", "failed"]),
  error: z.string(),
  approval_id: z.string().optional().describe("The approval that it is waiting for."),
});

export type ApproveMissionRequest = z.infer<typeof approveMissionRequestSchema>;
export type AuditFilter = z.infer<typeof auditFilterSchema>;
export type AuditPageQuery = z.infer<typeof auditPageQuerySchema>;
export type AuditExportQuery = z.infer<typeof auditExportQuerySchema>;
export type AuditPage = z.infer<typeof auditPageSchema>;
export type AuditSummary = z.infer<typeof auditSummarySchema>;
export type UnexecutedMission = z.infer<typeof unexecutedMissionSchema>;

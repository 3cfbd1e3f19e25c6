import * as z from "zod";
import type { AuditRecord } from "../events/modes/mission.ts";
import { OUTCOMES, SELECTORS } from "../events/modes/mission-vocabulary.ts";
import { ENDED_STATUSES } from "../events/vocabulary.ts";
import type { Figures } from "../tuning/missions/figures.ts";
import { approvalRequestSchema } from "./requests.ts";

export const approveMissionRequestSchema = approvalRequestSchema.partial({ approve: true }).strict();

const moment = z
  .union(
    [z.iso.date(), z.iso.datetime({ offset: true })],
    "Expected an ISO date, or a date and time with its zone",
  )
  .transform(Date.parse);

/** Strict, because a misspelt filter would otherwise pass the whole log off as its answer. */
export const auditFilterSchema = z.strictObject({
  workspaceId: z.string().optional(),
  status: z.enum(ENDED_STATUSES).optional(),
  outcome: z.enum(OUTCOMES).optional(),
  selector: z.enum(SELECTORS).optional(),
  model: z.string().optional(),
  injected: z.stringbool().optional(),
  intent: z.string().optional(),
  tool: z.string().optional(),
  /** Text that the objective holds, in any case. */
  q: z.string().max(1_000).optional(),
  since: moment.optional(),
  until: moment.optional(),
});

export const auditPageQuerySchema = auditFilterSchema.extend({
  /** The `next` of the previous page. */
  before: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

export const auditExportQuerySchema = auditFilterSchema.extend({
  format: z.enum(["jsonl", "csv"]).default("jsonl"),
});

export type ApproveMissionRequest = z.infer<typeof approveMissionRequestSchema>;
export type AuditFilter = z.infer<typeof auditFilterSchema>;
export type AuditPageQuery = z.infer<typeof auditPageQuerySchema>;
export type AuditExportQuery = z.infer<typeof auditExportQuerySchema>;
export type AuditPage = { records: AuditRecord[]; next: string | null };

export type AuditSummary = {
  total: number;
  /** One entry for each source of selections, the largest first. Sources are never pooled. */
  sources: Figures[];
  /** What there is to filter by in the workspace, whatever the other filters. */
  intents: string[];
  tools: string[];
};

/** A mission that has no audit record: not yet, or never, since it was not approved. */
export type UnexecutedMission = {
  success: false;
  mission_id: string;
  status: "proposed" | "running" | "waiting" | "declined" | "stopped" | "interrupted" | "failed";
  error: string;
  /** The approval that it is waiting for. */
  approval_id?: string;
};

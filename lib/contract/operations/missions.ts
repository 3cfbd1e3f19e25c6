import * as z from "zod";
import { missionReplySchema } from "../../modes/mission/events.ts";
import {
  approveMissionRequestSchema,
  auditExportQuerySchema,
  auditFilterSchema,
  auditPageQuerySchema,
  auditPageSchema,
  auditSummarySchema,
  unexecutedMissionSchema,
} from "../mission.ts";
import type { Operations } from "./operation.ts";

const missionSchema = z.union([missionReplySchema, unexecutedMissionSchema]);

export const MISSIONS = {
  getMission: {
    method: "GET",
    path: "/api/missions/{id}",
    summary: "Get a mission's result, by the id of its run",
    reply: missionSchema,
  },
  approveMission: {
    method: "POST",
    path: "/api/missions/{id}/approve",
    summary: "Approve or decline a mission, and wait for its result",
    body: approveMissionRequestSchema,
    reply: missionSchema,
    errors: ["not-waiting", "key-required", "forbidden-upstream"],
  },
  listAuditRecords: {
    method: "GET",
    path: "/api/audit",
    summary: "List audit records, newest first",
    query: auditPageQuerySchema,
    reply: auditPageSchema,
  },
  summarizeAudit: {
    method: "GET",
    path: "/api/audit/summary",
    summary: "Sum up the audit records that match",
    query: auditFilterSchema,
    reply: auditSummarySchema,
  },
  exportAudit: {
    method: "GET",
    path: "/api/audit/export",
    summary: "Download the audit records that match",
    query: auditExportQuerySchema,
    downloads: ["application/jsonl", "text/csv"],
  },
} as const satisfies Operations;

import * as z from "zod";
import { proposalSchema, storedCallSchema } from "../../insights/schema.ts";
import { caseSchema } from "../../workspace/cases.ts";
import {
  callsQuerySchema,
  callsReplySchema,
  importLogQuerySchema,
  insightsFilterSchema,
  insightsQuerySchema,
  insightsReplySchema,
  logImportSchema,
  logSchema,
  markRequestSchema,
  replayCallsQuerySchema,
  replayCallsReplySchema,
  replaySchema,
  startReplayRequestSchema,
} from "../insights.ts";
import type { Operations } from "./operation.ts";

export const INSIGHTS = {
  importLog: {
    method: "POST",
    path: "/api/workspaces/{id}/logs",
    summary: "Import a log of any size, gzipped or not",
    description:
      "The body is one file, or `multipart/form-data` with several, which are read as one log. It is read as it arrives. If the request is cut off, what was read stays, and sending it again adds the rest.",
    query: importLogQuerySchema,
    body: "stream",
    reply: logImportSchema,
  },
  listLogs: {
    method: "GET",
    path: "/api/workspaces/{id}/logs",
    summary: "List a workspace's logs, latest first",
    reply: z.object({ logs: z.array(logSchema) }),
  },
  deleteLog: {
    method: "DELETE",
    path: "/api/logs/{id}",
    summary: "Delete a log with its calls",
    reply: z.object({ conversations: z.int() }),
  },
  getInsights: {
    method: "GET",
    path: "/api/workspaces/{id}/insights",
    summary: "Count what fails and what is rejected, in logs, spans and runs",
    query: insightsQuerySchema,
    reply: insightsReplySchema,
  },
  listCalls: {
    method: "GET",
    path: "/api/workspaces/{id}/insights/calls",
    summary: "List the calls behind a number",
    query: callsQuerySchema,
    reply: callsReplySchema,
  },
  listLoggedMisses: {
    method: "GET",
    path: "/api/workspaces/{id}/insights/misses",
    summary: "List the wrong names and invented values among these calls, as cases",
    query: insightsFilterSchema,
    reply: z.object({ cases: z.array(caseSchema), isPartial: z.boolean() }),
  },
  listProposals: {
    method: "GET",
    path: "/api/workspaces/{id}/insights/proposals",
    summary: "Mine the changes that the latest calls support",
    query: insightsFilterSchema.pick({ simulated: true }),
    reply: z.object({ proposals: z.array(proposalSchema) }),
    errors: ["busy"],
  },
  markCall: {
    method: "PATCH",
    path: "/api/calls/{id}",
    summary: "Mark a blocked call as harm prevented or as a false alarm",
    body: markRequestSchema,
    reply: storedCallSchema,
  },
  openCall: {
    method: "POST",
    path: "/api/calls/{id}/run",
    summary: "Find the run that shows a call's timeline. A log's conversation is made into runs for that",
    reply: z.object({ runId: z.string(), callId: z.string() }),
  },
  startReplay: {
    method: "POST",
    path: "/api/workspaces/{id}/replays",
    summary: "Judge the stored calls under a draft, in the background",
    body: startReplayRequestSchema,
    status: 201,
    reply: replaySchema,
    errors: ["edit-conflict", "busy"],
  },
  getReplay: {
    method: "GET",
    path: "/api/replays/{id}",
    summary: "Read a replay's progress and counts",
    reply: replaySchema,
  },
  cancelReplay: {
    method: "POST",
    path: "/api/replays/{id}/cancel",
    summary: "Stop a replay",
    reply: replaySchema,
  },
  listReplayCalls: {
    method: "GET",
    path: "/api/replays/{id}/calls",
    summary: "List the calls behind one of a replay's counts",
    query: replayCallsQuerySchema,
    reply: replayCallsReplySchema,
  },
} as const satisfies Operations;

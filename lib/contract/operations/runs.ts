import * as z from "zod";
import { modelRequestSchema } from "../../events/model.ts";
import { runEventSchema } from "../../modes/events.ts";
import {
  modelListSchema,
  runPageSchema,
  runReplySchema,
  runStatusSchema,
  runSummarySchema,
  startedRunSchema,
} from "../replies.ts";
import { approvalRequestSchema, handReplyRequestSchema, startRunRequestSchema } from "../requests.ts";
import {
  commonRejectionsSchema,
  eventsQuerySchema,
  exportQuerySchema,
  importQuerySchema,
  runImportPreviewSchema,
  runImportReplySchema,
  runSearchQuerySchema,
} from "../runs.ts";
import type { Operations } from "./operation.ts";

export const RUNS = {
  startRun: {
    method: "POST",
    path: "/api/runs",
    summary: "Start a run",
    description:
      "A run is one user message and all that follows from it. It keeps the catalog, rules and policy that it started under, and goes on whether or not anyone listens.",
    body: startRunRequestSchema,
    status: 201,
    reply: startedRunSchema,
    errors: ["forbidden-upstream", "not-found", "conversation-busy"],
  },
  listRuns: {
    method: "GET",
    path: "/api/runs",
    summary: "List or search runs, newest first",
    query: runSearchQuerySchema,
    reply: runPageSchema,
  },
  getRun: {
    method: "GET",
    path: "/api/runs/{id}",
    summary: "Get a run with its events",
    reply: runReplySchema,
  },
  streamRun: {
    method: "GET",
    path: "/api/runs/{id}/events",
    summary: "Follow a run's events",
    description:
      "Each event is an unnamed message, with `seq` as its id. The stream stays open while the run waits, and closes after `run-ended`: close an `EventSource` then, or it will reconnect.",
    query: eventsQuerySchema,
    headers: { "Last-Event-ID": "The `seq` of the last event that you have." },
    events: runEventSchema,
  },
  getModelRequest: {
    method: "GET",
    path: "/api/runs/{id}/steps/{step}/request",
    summary: "Get what the model was sent in a step",
    reply: modelRequestSchema,
  },
  answerApproval: {
    method: "POST",
    path: "/api/runs/{id}/approvals/{approvalId}",
    summary: "Approve or deny a call",
    description: "Only the first answer counts.",
    body: approvalRequestSchema,
    reply: runStatusSchema,
    errors: ["not-waiting", "key-required", "forbidden-upstream"],
  },
  replyAsModel: {
    method: "POST",
    path: "/api/runs/{id}/steps/{step}/reply",
    summary: "Reply as the `manual` model",
    description: "The arguments of each call are raw text, which need not be JSON.",
    body: handReplyRequestSchema,
    reply: runStatusSchema,
    errors: ["not-waiting"],
  },
  stopRun: {
    method: "POST",
    path: "/api/runs/{id}/stop",
    summary: "Stop a run, unless it has ended",
    reply: runStatusSchema,
  },
  getConversation: {
    method: "GET",
    path: "/api/conversations/{id}",
    summary: "List a conversation's runs, oldest first",
    reply: z.object({ runs: z.array(runSummarySchema) }),
  },
  deleteConversation: {
    method: "DELETE",
    path: "/api/runs/{id}/conversation",
    summary: "Delete a run and the rest of its conversation",
    reply: runSummarySchema.pick({ conversationId: true }),
    errors: ["conversation-busy"],
  },
  exportRun: {
    method: "GET",
    path: "/api/runs/{id}/export",
    summary: "Download a run as a run file, Markdown or HTML, or its conversation as HTML",
    query: exportQuerySchema,
    downloads: ["application/json", "text/markdown", "text/html"],
  },
  importRuns: {
    method: "POST",
    path: "/api/run-imports",
    summary: "Import a run file, or another agent's transcript",
    query: importQuerySchema,
    body: "file",
    status: 201,
    reply: runImportReplySchema,
    errors: ["not-found", "embedder-unavailable"],
  },
  previewRuns: {
    method: "POST",
    path: "/api/run-imports/preview",
    summary: "Say what a run file or a transcript holds, and store nothing",
    query: importQuerySchema,
    body: "file",
    reply: runImportPreviewSchema,
    errors: ["not-found", "embedder-unavailable"],
  },
  listRunModels: {
    method: "GET",
    path: "/api/run-search/models",
    summary: "List the models that runs have used",
    reply: modelListSchema,
  },
  listCommonRejections: {
    method: "GET",
    path: "/api/run-search/rejections",
    summary: "List the commonest rejections in the runs that match",
    query: runSearchQuerySchema,
    reply: commonRejectionsSchema,
  },
} as const satisfies Operations;

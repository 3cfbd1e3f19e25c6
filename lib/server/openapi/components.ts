import { figureSchema, runScoreSchema } from "../../compare/schema.ts";
import { batchListingSchema, batchSchema, startBatchRequestSchema } from "../../contract/batches.ts";
import { policyVersionSchema } from "../../contract/cases.ts";
import { trialSchema } from "../../contract/catalog.ts";
import { mcpActionSchema } from "../../contract/mcp.ts";
import { unexecutedMissionSchema } from "../../contract/mission.ts";
import {
  errorReplySchema,
  judgementSchema,
  runReplySchema,
  runStatusSchema,
  runSummarySchema,
  storedWorkspaceSchema,
  verdictSchema,
  workspaceSummarySchema,
} from "../../contract/replies.ts";
import { keyedModelSchema, startRunRequestSchema } from "../../contract/requests.ts";
import { importPreviewSchema } from "../../contract/transfer.ts";
import { faultSchema, modelErrorSchema, modelRequestSchema, modelSchema } from "../../events/model.ts";
import { modeSchema, runOptionsSchema } from "../../events/schema.ts";
import { runEventSchema } from "../../modes/events.ts";
import { auditRecordSchema, missionReplySchema } from "../../modes/mission/events.ts";
import { workflowReportSchema } from "../../modes/workflow/check/schema.ts";
import {
  acceptedSchema,
  callSchema,
  contextSchema,
  intentRuleSchema,
  issueSchema,
  policySchema,
  rankingSchema,
  rejectedSchema,
  repairSchema,
  suggestionSchema,
  toolSchema,
} from "../../validator/schema.ts";
import { caseSchema, storedCaseSchema } from "../../workspace/cases.ts";
import { editSchema } from "../../workspace/edits.ts";
import { mcpServerSchema } from "../../workspace/mcp.ts";
import {
  behaviorSchema,
  exampleSchema,
  intentTestSchema,
  workspaceSchema,
  workspaceToolSchema,
} from "../../workspace/schema.ts";

/** The schemas that have a name in the document. Generated clients name their types after these. */
export const COMPONENTS = {
  Error: errorReplySchema,
  Tool: toolSchema,
  IntentRule: intentRuleSchema,
  Policy: policySchema,
  Call: callSchema,
  Context: contextSchema,
  Verdict: verdictSchema,
  Accepted: acceptedSchema,
  Rejected: rejectedSchema,
  Suggestion: suggestionSchema,
  Issue: issueSchema,
  Repair: repairSchema,
  Ranking: rankingSchema,
  Judgement: judgementSchema,
  Trial: trialSchema,
  WorkflowReport: workflowReportSchema,
  Workspace: workspaceSchema,
  StoredWorkspace: storedWorkspaceSchema,
  WorkspaceSummary: workspaceSummarySchema,
  WorkspaceTool: workspaceToolSchema,
  Behavior: behaviorSchema,
  Example: exampleSchema,
  IntentTest: intentTestSchema,
  Edit: editSchema,
  McpServer: mcpServerSchema,
  McpAction: mcpActionSchema,
  ImportPreview: importPreviewSchema,
  Case: caseSchema,
  StoredCase: storedCaseSchema,
  PolicyVersion: policyVersionSchema,
  Mode: modeSchema,
  Model: modelSchema,
  KeyedModel: keyedModelSchema,
  Fault: faultSchema,
  RunOptions: runOptionsSchema,
  NewRun: startRunRequestSchema,
  RunSummary: runSummarySchema,
  Run: runReplySchema,
  RunStatus: runStatusSchema,
  RunEvent: runEventSchema,
  ModelRequest: modelRequestSchema,
  ModelError: modelErrorSchema,
  Mission: missionReplySchema,
  UnexecutedMission: unexecutedMissionSchema,
  AuditRecord: auditRecordSchema,
  NewBatch: startBatchRequestSchema,
  Batch: batchSchema,
  BatchListing: batchListingSchema,
  RunScore: runScoreSchema,
  Figure: figureSchema,
};

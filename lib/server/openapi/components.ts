import { batchListingSchema, batchSchema, startBatchRequestSchema } from "../../api/batches.ts";
import { policyVersionSchema } from "../../api/cases.ts";
import { trialSchema } from "../../api/catalog.ts";
import { mcpActionSchema } from "../../api/mcp.ts";
import { unexecutedMissionSchema } from "../../api/mission.ts";
import {
  errorReplySchema,
  judgementSchema,
  runReplySchema,
  runStatusSchema,
  runSummarySchema,
  storedWorkspaceSchema,
  verdictSchema,
  workspaceSummarySchema,
} from "../../api/replies.ts";
import { keyedModelSchema, startRunRequestSchema } from "../../api/requests.ts";
import { importPreviewSchema } from "../../api/transfer.ts";
import { faultSchema, modelErrorSchema, modelRequestSchema, modelSchema } from "../../events/model.ts";
import { auditRecordSchema, missionReplySchema } from "../../events/modes/mission.ts";
import { modeSchema, runEventSchema, runOptionsSchema } from "../../events/schema.ts";
import { caseSchema, storedCaseSchema } from "../../tuning/cases/schema.ts";
import { figureSchema, runScoreSchema } from "../../tuning/compare/schema.ts";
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
import { workflowReportSchema } from "../../validator/workflow/schema.ts";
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

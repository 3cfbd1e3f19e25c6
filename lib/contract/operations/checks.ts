import { workflowReportSchema } from "../../modes/workflow/check/schema.ts";
import { schemaCheckRequestSchema, schemaReportSchema, trialRequestSchema, trialSchema } from "../catalog.ts";
import { judgementSchema, verdictSchema } from "../replies.ts";
import { checkRequestSchema, checkWorkflowRequestSchema, validateRequestSchema } from "../requests.ts";
import { ruleTrialRequestSchema, ruleTrialsSchema } from "../rule-trial.ts";
import type { Operations } from "./operation.ts";

export const CHECK_OPERATIONS = {
  validateCall: {
    method: "POST",
    path: "/api/validate",
    summary: "Check a call against tools, rules and a policy sent with it",
    description: "Nothing runs, and nothing is stored. A rejection is a verdict, with status 200.",
    body: validateRequestSchema,
    anyDepth: true,
    reply: verdictSchema,
  },
  checkCall: {
    method: "POST",
    path: "/api/workspaces/{id}/check",
    summary: "Check a call in a workspace",
    body: checkRequestSchema,
    anyDepth: true,
    reply: judgementSchema,
  },
  recheckCall: {
    method: "POST",
    path: "/api/runs/{id}/steps/{step}/check",
    summary: "Check a call as if it came in a step, under the workspace as it is now",
    body: checkRequestSchema,
    anyDepth: true,
    reply: judgementSchema,
  },
  tryCall: {
    method: "POST",
    path: "/api/workspaces/{id}/try",
    summary: "Check one call and run it, outside any run",
    body: trialRequestSchema,
    anyDepth: true,
    reply: trialSchema,
  },
  tryRules: {
    method: "POST",
    path: "/api/workspaces/{id}/rules/try",
    summary: "Find what call rules do with some calls, and why",
    description: "Nothing runs, and nothing is stored. The intent, values and order gates play no part.",
    body: ruleTrialRequestSchema,
    reply: ruleTrialsSchema,
  },
  checkWorkflow: {
    method: "POST",
    path: "/api/workspaces/{id}/workflows/check",
    summary: "Check a workflow against a workspace",
    body: checkWorkflowRequestSchema,
    anyDepth: true,
    reply: workflowReportSchema,
  },
  checkSchema: {
    method: "POST",
    path: "/api/schemas/check",
    summary: "Find the errors in a tool's parameter schema",
    body: schemaCheckRequestSchema,
    reply: schemaReportSchema,
  },
} as const satisfies Operations;

import * as z from "zod";
import { caseSchema, mergeSchema, storedCaseSchema } from "../../workspace/cases.ts";
import {
  addCasesRequestSchema,
  applyPolicyRequestSchema,
  changeCasesRequestSchema,
  findCaseRequestSchema,
  policyVersionSchema,
  revertPolicyRequestSchema,
} from "../cases.ts";
import { storedWorkspaceSchema } from "../replies.ts";
import { runMissesSchema } from "../runs.ts";
import type { Operations } from "./operation.ts";

export const TUNING = {
  listCases: {
    method: "GET",
    path: "/api/workspaces/{id}/cases",
    summary: "List a workspace's cases",
    reply: z.object({ cases: z.array(storedCaseSchema) }),
  },
  addCases: {
    method: "POST",
    path: "/api/workspaces/{id}/cases",
    summary: "Add cases, merging repeats",
    body: addCasesRequestSchema,
    reply: mergeSchema,
  },
  changeCases: {
    method: "PATCH",
    path: "/api/workspaces/{id}/cases",
    summary: "Label or remove cases",
    body: changeCasesRequestSchema,
    reply: z.object({ labelled: z.int(), removed: z.int() }),
    errors: ["edit-conflict"],
  },
  findCase: {
    method: "POST",
    path: "/api/workspaces/{id}/cases/find",
    summary: "Find the case for a call",
    body: findCaseRequestSchema,
    reply: z.object({ case: storedCaseSchema.nullable() }),
  },
  listUnkeptMisses: {
    method: "GET",
    path: "/api/workspaces/{id}/misses",
    summary: "List the wrong names and invented values of the latest runs that are not cases yet",
    reply: z.object({ cases: z.array(caseSchema) }),
  },
  listPolicyVersions: {
    method: "GET",
    path: "/api/workspaces/{id}/policy-versions",
    summary: "List the versions of a workspace's policy",
    reply: z.object({ versions: z.array(policyVersionSchema) }),
  },
  applyPolicy: {
    method: "POST",
    path: "/api/workspaces/{id}/policy-versions",
    summary: "Change the policy by a JSON merge patch, and record the version",
    body: applyPolicyRequestSchema,
    reply: storedWorkspaceSchema,
    errors: ["edit-conflict"],
  },
  revertPolicy: {
    method: "POST",
    path: "/api/workspaces/{id}/policy-versions/{number}/revert",
    changesProxy: true,
    summary: "Go back to a version of the policy",
    body: revertPolicyRequestSchema,
    reply: storedWorkspaceSchema,
    errors: ["edit-conflict"],
  },
  listMisses: {
    method: "GET",
    path: "/api/runs/{id}/misses",
    summary: "List the wrong names and invented values in a run's conversation, as cases",
    reply: runMissesSchema,
  },
} as const satisfies Operations;

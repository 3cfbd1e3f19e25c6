import { pageMessageSchema } from "../../modes/code/messages.ts";
import { attendReplySchema, attendRequestSchema, treeReplySchema } from "../code.ts";
import { runStatusSchema } from "../replies.ts";
import type { Operations } from "./operation.ts";

export const CODE = {
  getCodeTree: {
    method: "GET",
    path: "/api/runs/{id}/code/tree",
    summary: "Get a run's catalog as Python files",
    reply: treeReplySchema,
  },
  attendCodeRun: {
    method: "POST",
    path: "/api/runs/{id}/code/attend",
    summary: "Say that the page which runs the code is alive, and wait for events",
    body: attendRequestSchema,
    reply: attendReplySchema,
  },
  reportCode: {
    method: "POST",
    path: "/api/runs/{id}/steps/{step}/code",
    summary: "Claim a step's code, call a tool from it, or give its result",
    body: pageMessageSchema,
    reply: runStatusSchema,
    errors: ["not-waiting", "key-required", "forbidden-upstream"],
  },
  leaveCodeRun: {
    method: "POST",
    path: "/api/runs/{id}/code/leave",
    summary: "Stop a run because its page is closing",
    reply: runStatusSchema,
    errors: ["invalid-request"],
  },
} as const satisfies Operations;

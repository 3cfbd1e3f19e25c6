import {
  completionRequestSchema,
  completionSchema,
  upstreamModelsSchema,
} from "../../dialects/chat/schema.ts";
import { proxyChangeSchema, proxyStateSchema } from "../proxy.ts";
import type { Operations } from "./operation.ts";

export const PROXY = {
  getProxy: {
    method: "GET",
    path: "/api/workspaces/{id}/proxy",
    summary: "Get a workspace's proxy settings",
    reply: proxyStateSchema,
  },
  changeProxy: {
    method: "PATCH",
    path: "/api/workspaces/{id}/proxy",
    summary: "Change the proxy's mode, upstream or wait for approvals",
    body: proxyChangeSchema,
    reply: proxyStateSchema,
    errors: ["forbidden-upstream", "edit-conflict"],
  },
  proxyCompletion: {
    method: "POST",
    path: "/api/workspaces/{id}/v1/chat/completions",
    summary: "Ask the upstream for a chat completion",
    description:
      "OpenAI's Chat Completions API. The reply's `X-Toolgate-Run` header names the run that records it, if one does. Observe mode passes on any body, even one that does not fit this schema. An upstream's refusal comes back with its own status and body. A stream ends with `data: [DONE]`.",
    isProxied: true,
    body: completionRequestSchema,
    reply: completionSchema,
    events: completionSchema,
    errors: ["no-upstream", "forbidden-upstream", "call-rejected", "run-stopped", "upstream-error"],
  },
  proxyModels: {
    method: "GET",
    path: "/api/workspaces/{id}/v1/models",
    summary: "List the upstream's models",
    isProxied: true,
    reply: upstreamModelsSchema,
    errors: ["no-upstream", "forbidden-upstream", "upstream-error"],
  },
} as const satisfies Operations;

import * as z from "zod";
import {
  completionRequestSchema,
  completionSchema,
  upstreamModelsSchema,
} from "../../dialects/chat/schema.ts";
import { messageRequestSchema, messageSchema } from "../../dialects/messages/schema.ts";
import { responseRequestSchema, responseSchema } from "../../dialects/responses/schema.ts";
import { proxyChangeSchema, proxyStateSchema } from "../proxy.ts";
import type { Operations } from "./operation.ts";

const GUARDED =
  "The reply's `X-Toolgate-Run` header names the run that records it, if one does. Observe mode passes on any body, even one that does not fit this schema. An upstream's refusal comes back with its own status and body.";

const guarded = {
  method: "POST",
  isProxied: true,
  errors: ["no-upstream", "forbidden-upstream", "call-rejected", "run-stopped", "upstream-error"],
} as const;

const eventSchema = z.looseObject({ type: z.string() });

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
    changesProxy: true,
    summary: "Change the proxy's mode, upstream or wait for approvals",
    body: proxyChangeSchema,
    reply: proxyStateSchema,
    errors: ["forbidden-upstream", "edit-conflict"],
  },
  proxyCompletion: {
    ...guarded,
    path: "/api/workspaces/{id}/v1/chat/completions",
    summary: "Ask the upstream for a chat completion",
    description: `OpenAI's Chat Completions API. ${GUARDED} A stream ends with \`data: [DONE]\`.`,
    body: completionRequestSchema,
    reply: completionSchema,
    events: completionSchema,
  },
  proxyResponse: {
    ...guarded,
    path: "/api/workspaces/{id}/v1/responses",
    summary: "Ask the upstream for a response",
    description: `OpenAI's Responses API. ${GUARDED}`,
    body: responseRequestSchema,
    reply: responseSchema,
    events: eventSchema,
  },
  proxyMessage: {
    ...guarded,
    path: "/api/workspaces/{id}/v1/messages",
    summary: "Ask the upstream for a message",
    description: `Anthropic's Messages API. ${GUARDED}`,
    errors: [...guarded.errors, "thread-not-found"],
    body: messageRequestSchema,
    reply: messageSchema,
    events: eventSchema,
  },
  proxyModels: {
    method: "GET",
    path: "/api/workspaces/{id}/v1/models",
    summary: "List the upstream's models",
    description: "Any other request under `/v1` passes through to the upstream in the same way.",
    isProxied: true,
    reply: upstreamModelsSchema,
    errors: ["no-upstream", "forbidden-upstream", "upstream-error"],
  },
} as const satisfies Operations;

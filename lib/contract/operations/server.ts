import * as z from "zod";
import { jsonObjectSchema } from "../../validator/schema.ts";
import {
  localModelIdSchema,
  localModelNameSchema,
  localModelSchema,
  localModelsSchema,
} from "../local-models.ts";
import { recordingCountsSchema } from "../proxy.ts";
import { connectionReportSchema, modelListSchema, serverInfoSchema } from "../replies.ts";
import { keyedModelSchema, listModelsRequestSchema, signInRequestSchema } from "../requests.ts";
import type { Operations } from "./operation.ts";

const healthSchema = z.object({ status: z.literal("ok"), recording: recordingCountsSchema });

export type Health = z.infer<typeof healthSchema>;

export const SERVER = {
  checkHealth: {
    method: "GET",
    path: "/api/health",
    summary: "Say whether the server and its database answer",
    description: "A 503 has `recording` too, next to its `error`.",
    isOpen: true,
    reply: healthSchema,
  },
  getServerInfo: {
    method: "GET",
    path: "/api/server",
    summary: "List the configured model servers and the samples",
    reply: serverInfoSchema,
  },
  getOpenApi: {
    method: "GET",
    path: "/api/openapi.json",
    summary: "Get this document",
    reply: jsonObjectSchema,
  },
  listModels: {
    method: "POST",
    path: "/api/models/list",
    summary: "List a model server's models",
    body: listModelsRequestSchema,
    reply: modelListSchema,
    errors: ["forbidden-upstream", "upstream-error"],
  },
  testModel: {
    method: "POST",
    path: "/api/models/test",
    summary: "Send a model one real request that needs a tool",
    body: keyedModelSchema,
    reply: connectionReportSchema,
    errors: ["forbidden-upstream", "upstream-error"],
  },
  listLocalModels: {
    method: "GET",
    path: "/api/models/local",
    summary: "List the models that this server can run itself, with their downloads",
    reply: localModelsSchema,
    errors: ["upstream-error"],
  },
  removeLocalModel: {
    method: "DELETE",
    path: "/api/models/local",
    summary: "Delete a model from the hub, or as much of it as has arrived",
    query: localModelIdSchema,
    reply: z.object({}),
    errors: ["not-found"],
  },
  lookUpLocalModel: {
    method: "POST",
    path: "/api/models/local/look-up",
    summary: "Ask the hub which file a name means, and how large it is",
    body: localModelNameSchema,
    reply: localModelSchema,
    errors: ["forbidden-upstream", "upstream-error"],
  },
  fetchLocalModel: {
    method: "POST",
    path: "/api/models/local/download",
    summary: "Start or resume the download of a model and its runtime",
    body: localModelNameSchema,
    reply: localModelSchema,
    errors: ["forbidden-upstream", "upstream-error"],
  },
  pauseLocalModel: {
    method: "DELETE",
    path: "/api/models/local/download",
    summary: "Stop a download, and keep what has arrived",
    query: localModelIdSchema,
    reply: localModelSchema,
    errors: ["not-found"],
  },
  signIn: {
    method: "POST",
    path: "/api/session",
    summary: "Exchange the server's token for a cookie",
    isOpen: true,
    body: signInRequestSchema,
    reply: z.object({}),
    errors: ["unauthorized"],
  },
  signOut: {
    method: "DELETE",
    path: "/api/session",
    summary: "End the cookie's session, on every server",
    reply: z.object({}),
  },
} as const satisfies Operations;

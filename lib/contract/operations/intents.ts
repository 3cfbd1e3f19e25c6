import {
  classifiedSchema,
  classifyRequestSchema,
  embedderChangeSchema,
  embedderStateSchema,
  vectorsRequestSchema,
  vectorsSchema,
} from "../embeddings.ts";
import type { Operations } from "./operation.ts";

export const INTENTS = {
  classifyMessages: {
    method: "POST",
    path: "/api/workspaces/{id}/classify",
    summary: "Give each message its intent",
    description:
      "Each message stands alone. Under `meaning` it waits for the model, if that must be fetched.",
    body: classifyRequestSchema,
    reply: classifiedSchema,
    errors: ["embedder-unavailable"],
  },
  embedTexts: {
    method: "POST",
    path: "/api/workspaces/{id}/embeddings",
    summary: "Get the vectors that the `meaning` matcher has for some texts",
    description: "It fetches the model only for a workspace that has chosen `meaning`.",
    body: vectorsRequestSchema,
    reply: vectorsSchema,
    errors: ["embedder-unavailable"],
  },
  getEmbedder: {
    method: "GET",
    path: "/api/workspaces/{id}/embedder",
    summary: "Say where a workspace's vectors come from, and how far the local model is",
    reply: embedderStateSchema,
    errors: ["embedder-unavailable"],
  },
  changeEmbedder: {
    method: "PATCH",
    path: "/api/workspaces/{id}/embedder",
    changesProxy: true,
    summary: "Choose an OpenAI-compatible embeddings endpoint, or go back to the default",
    description: "An endpoint is saved only if it gives a vector for a test text.",
    body: embedderChangeSchema,
    reply: embedderStateSchema,
    errors: ["forbidden-upstream", "embedder-unavailable"],
  },
  startModelDownload: {
    method: "POST",
    path: "/api/workspaces/{id}/embedder/download",
    summary: "Start to fetch the local model, unless an endpoint serves the workspace",
    reply: embedderStateSchema,
    errors: ["embedder-unavailable"],
  },
  cancelModelDownload: {
    method: "DELETE",
    path: "/api/workspaces/{id}/embedder/download",
    summary: "Stop fetching the local model, and keep what has arrived",
    reply: embedderStateSchema,
    errors: ["embedder-unavailable"],
  },
} as const satisfies Operations;

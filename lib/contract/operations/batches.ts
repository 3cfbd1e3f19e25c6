import * as z from "zod";
import {
  batchCsvQuerySchema,
  batchListingSchema,
  batchSchema,
  batchStateSchema,
  listBatchesQuerySchema,
  resumeBatchRequestSchema,
  startBatchRequestSchema,
} from "../batches.ts";
import { idReplySchema } from "../replies.ts";
import type { Operations } from "./operation.ts";

const batchStatusSchema = batchStateSchema.pick({ status: true });

export const BATCHES = {
  startBatch: {
    method: "POST",
    path: "/api/batches",
    summary: "Run prompts across policies and models",
    body: startBatchRequestSchema,
    status: 201,
    reply: idReplySchema,
    errors: ["forbidden-upstream", "not-found"],
  },
  listBatches: {
    method: "GET",
    path: "/api/batches",
    summary: "List a workspace's batches",
    query: listBatchesQuerySchema,
    reply: z.object({ batches: z.array(batchListingSchema) }),
  },
  getBatch: {
    method: "GET",
    path: "/api/batches/{id}",
    summary: "Get a batch with its scores so far",
    reply: batchSchema,
  },
  deleteBatch: {
    method: "DELETE",
    path: "/api/batches/{id}",
    summary: "Delete a batch, and keep its runs",
    reply: idReplySchema,
  },
  cancelBatch: {
    method: "POST",
    path: "/api/batches/{id}/cancel",
    summary: "Cancel a batch",
    reply: batchStatusSchema,
  },
  resumeBatch: {
    method: "POST",
    path: "/api/batches/{id}/resume",
    summary: "Run what is left of a batch, and once more whatever was counted apart",
    body: resumeBatchRequestSchema,
    reply: batchStatusSchema,
    errors: ["key-required"],
  },
  exportBatch: {
    method: "GET",
    path: "/api/batches/{id}/csv",
    summary: "Download a batch's runs or its summary",
    query: batchCsvQuerySchema,
    downloads: ["text/csv"],
  },
} as const satisfies Operations;

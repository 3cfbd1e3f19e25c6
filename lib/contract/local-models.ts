import * as z from "zod";
import { modelIdSchema } from "../events/model.ts";

export const localModelNameSchema = z.object({
  id: modelIdSchema
    .optional()
    .describe(
      "`owner/repository`, `owner/repository:Q4_K_M` or a model's `id`. Without it, the default model.",
    ),
});

export const localModelIdSchema = z.object({ id: modelIdSchema });

export const localModelSchema = z.object({
  id: z.string().describe('What a run names, with the provider `"local"`.'),
  status: z.enum(["absent", "fetching", "paused", "ready", "failed"]),
  bytes: z.int().describe("The size of the download, with the runtime."),
  receivedBytes: z.int(),
  elapsedMs: z.int().optional().describe("Since the download was last started, while it runs."),
  error: z.string().optional(),
});

export const localModelsSchema = z.object({
  defaultModel: z.string(),
  models: z
    .array(localModelSchema)
    .describe("The operator's model, and those whose download has been started."),
  activity: z
    .object({ phase: z.enum(["loading", "reading", "writing"]), share: z.number().optional() })
    .optional()
    .describe("What the model is doing, while it has a request. `share` of the prompt has been read."),
});

export type LocalModelState = z.infer<typeof localModelSchema>;
export type LocalModelsState = z.infer<typeof localModelsSchema>;

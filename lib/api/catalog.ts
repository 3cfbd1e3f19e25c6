import * as z from "zod";
import type { EventOf } from "../events/schema.ts";
import { type Issue, jsonObjectSchema } from "../validator/schema.ts";
import type { Judgement } from "./replies.ts";
import { checkRequestSchema } from "./requests.ts";

export const schemaCheckRequestSchema = z.object({ schema: jsonObjectSchema });

export const trialRequestSchema = checkRequestSchema.extend({
  /** Approves the call, as long as the workspace is still at the revision that asked. */
  approvedRevision: z.int().optional(),
});

/** Each `path` is a JSON Pointer into the schema. A schema with errors cannot be saved. */
export type SchemaReport = { errors: Issue[]; warnings: Issue[] };

export type TrialRequest = z.infer<typeof trialRequestSchema>;

type Execution = Omit<EventOf<"tool-succeeded">, "seq" | "at"> | Omit<EventOf<"tool-failed">, "seq" | "at">;

/** What became of a call made outside any run. */
export type Trial = { judgement: Judgement } & (
  | { status: "rejected" }
  | { status: "needs-approval"; revision: number }
  | { status: "ran"; execution: Execution; durationMs: number }
);

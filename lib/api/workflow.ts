import * as z from "zod";

export const checkWorkflowRequestSchema = z.object({
  /** A workflow, or text that holds one. */
  workflow: z.unknown().refine((value) => value !== undefined, "Send a workflow, as an object or as text"),
});

export type CheckWorkflowRequest = z.infer<typeof checkWorkflowRequestSchema>;

import * as z from "zod";

export const checkWorkflowRequestSchema = z.object({
  workflow: z
    .unknown()
    .refine((value) => value !== undefined, "Send a workflow, as an object or as text")
    .describe("A workflow, or text that holds one."),
});

export type CheckWorkflowRequest = z.infer<typeof checkWorkflowRequestSchema>;

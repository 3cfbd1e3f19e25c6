import type * as z from "zod";
import { event, step } from "../../events/define.ts";
import { workflowReportSchema } from "./check/schema.ts";

/** The report on the workflow in one reply. The feedback that the model gets is in `reply-rejected`. */
export const workflowEvents = [event("workflow-checked", { step, ...workflowReportSchema.shape })] as const;

declare module "../../events/schema.ts" {
  interface ModeEvents {
    workflow: z.infer<(typeof workflowEvents)[number]>;
  }
}

import type * as z from "zod";
import { event, step } from "../../events/define.ts";
import { workflowReportSchema } from "./check/schema.ts";

/** All that is wrong with a step's workflow. What the model is told of it is in `reply-rejected`. */
export const workflowEvents = [event("workflow-checked", { step, ...workflowReportSchema.shape })] as const;

declare module "../../events/schema.ts" {
  interface ModeEvents {
    workflow: z.infer<(typeof workflowEvents)[number]>;
  }
}

import * as z from "zod";
import { workflowReportSchema } from "../../validator/workflow/schema.ts";
import { event, step } from "./event.ts";

export const workflowOptions = {
  /** Whether invented tools are reported before full validation. Default true. */
  precheck: z.boolean().optional(),
};

/** All that is wrong with a step's workflow. What the model is told of it is in `reply-rejected`. */
export const workflowEvents = [event("workflow-checked", { step, ...workflowReportSchema.shape })] as const;

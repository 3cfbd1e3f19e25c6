import * as z from "zod";
import { event, step } from "./event.ts";

export const workflowOptions = {
  /** Whether invented tools are reported before full validation. Default true. */
  precheck: z.boolean().optional(),
};

export const workflowEvents = [event("workflow-checked", { step })] as const;

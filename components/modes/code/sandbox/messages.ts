import * as z from "zod";
import { outputSchema, reportSchema } from "@/lib/modes/code/events.ts";
import { toolRequestSchema } from "@/lib/modes/code/messages.ts";

/** Model-written code can post anything from its worker. These are all that the page listens to. */
export const workerMessageSchema = z.discriminatedUnion("type", [
  toolRequestSchema.extend({ type: z.literal("call") }),
  outputSchema.extend({ type: z.literal("output") }),
  reportSchema.safeExtend({ type: z.literal("result") }),
]);

export type ToolAnswer = { result: unknown } | { error: string };

import * as z from "zod";
import { runEventSchema } from "../modes/events.ts";

export const attendRequestSchema = z.object({ after: z.int().min(0).default(0) });

export const attendReplySchema = z.object({ events: z.array(runEventSchema) });

/** The run's catalog as Python: text by path. */
export const treeReplySchema = z.object({ files: z.record(z.string(), z.string()) });

export type AttendReply = z.infer<typeof attendReplySchema>;
export type TreeReply = z.infer<typeof treeReplySchema>;

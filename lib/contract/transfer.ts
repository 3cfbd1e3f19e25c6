import * as z from "zod";
import { failureSchema, importSchema } from "../formats/schema.ts";

/** What a file holds, or why it cannot be read. Like a verdict, either is an answer rather than an error. */
export const importPreviewSchema = z.discriminatedUnion("ok", [importSchema, failureSchema]);

export type ImportPreview = z.infer<typeof importPreviewSchema>;

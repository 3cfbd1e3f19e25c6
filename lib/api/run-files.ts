import * as z from "zod";

export const exportQuerySchema = z.object({ format: z.enum(["json"]).default("json") });

export type RunExportFormat = z.infer<typeof exportQuerySchema>["format"];

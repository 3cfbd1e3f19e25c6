import * as z from "zod";
import { LIMITS } from "../base/limits.ts";
import { jsonObjectSchema } from "../validator/schema.ts";

export const objectsSchema = z.array(jsonObjectSchema);

/** What a request has in every dialect. */
export const requestFields = {
  model: z.string().max(300).optional(),
  tools: objectsSchema.max(LIMITS.tools).nullish(),
  stream: z.boolean().nullish(),
};

import * as z from "zod";
import { objectsSchema, requestFields } from "../request-fields.ts";

const idSchema = z.string().max(1000);

export const responseRequestSchema = z.looseObject({
  ...requestFields,
  input: z.union([z.string(), objectsSchema]).nullish(),
  previous_response_id: idSchema.nullish(),
  conversation: z.union([idSchema, z.looseObject({ id: idSchema })]).nullish(),
});

export const responseSchema = z.looseObject({ output: objectsSchema });

import * as z from "zod";
import { jsonObjectSchema } from "../../validator/schema.ts";
import { objectsSchema, requestFields } from "../request-fields.ts";

export const completionRequestSchema = z.looseObject({ ...requestFields, messages: objectsSchema.min(1) });

export const completionSchema = z.looseObject({ choices: z.array(jsonObjectSchema) });

export const upstreamModelsSchema = z.looseObject({ data: z.array(z.looseObject({ id: z.string() })) });

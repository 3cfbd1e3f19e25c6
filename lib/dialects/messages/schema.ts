import * as z from "zod";
import { objectsSchema, requestFields } from "../request-fields.ts";

export const messageRequestSchema = z.looseObject({ ...requestFields, messages: objectsSchema.min(1) });

export const messageSchema = z.looseObject({ content: objectsSchema });

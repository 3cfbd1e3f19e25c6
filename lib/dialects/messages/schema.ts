import * as z from "zod";
import { objectsSchema, requestFields } from "../request-fields.ts";

export const messageRequestSchema = z
  .looseObject({
    ...requestFields,
    messages: objectsSchema,
    thread: z.looseObject({ previous_message_id: z.string().max(1000).optional() }).nullish(),
  })
  // A thread goes on from a paused turn with none.
  .refine(({ messages, thread }) => messages.length > 0 || thread?.previous_message_id, {
    path: ["messages"],
    message: "Send at least one message",
  });

export const messageSchema = z.looseObject({ content: objectsSchema });

import * as z from "zod";
import { commonEventSchema } from "../events/schema.ts";
import { codeEvents } from "./code/events.ts";
import { missionEvents } from "./mission/events.ts";
import { workflowEvents } from "./workflow/events.ts";

/** Any event of any mode. */
export const eventSchema = z.discriminatedUnion("type", [
  ...commonEventSchema.options,
  ...workflowEvents,
  ...missionEvents,
  ...codeEvents,
]);

const LATEST_DATE = 8.64e15;

/** An event as a file holds it. */
export const timedEventSchema = z.intersection(
  eventSchema,
  z.object({ at: z.number().min(0).max(LATEST_DATE) }),
);

/** An event as it is stored. */
export const runEventSchema = z.intersection(eventSchema, z.object({ seq: z.int(), at: z.number() }));

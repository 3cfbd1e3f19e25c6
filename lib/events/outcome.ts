import { asText } from "../base/json/value.ts";
import { readsAsError } from "../conversation/errors.ts";
import type { NewEvent } from "./schema.ts";

export type OutcomeEvent = Extract<NewEvent, { type: "tool-succeeded" | "tool-failed" }>;
type Returned = Omit<Extract<OutcomeEvent, { type: "tool-succeeded" }>, "type" | "isError">;

/** The event for what a tool returned. An error goes to the model as the tool wrote it. */
export function outcomeEvent(returned: Returned, isError: boolean): OutcomeEvent {
  const { callId, name, result = null, mocked } = returned;
  if (!isError) return { type: "tool-succeeded", ...returned, ...(readsAsError(result) && { isError }) };
  const error = asText(result);
  return { type: "tool-failed", callId, name, error, feedback: error, mocked, timedOut: false };
}

/** An event as it is to be shown and counted. Version 0.1.0 stored a result such as "KeyError" as a success. */
export function asRead<Event extends NewEvent>(
  event: Event,
): Event | (OutcomeEvent & Omit<Event, keyof Returned | "type">) {
  if (event.type !== "tool-succeeded" || event.isError === false || !readsAsError(event.result)) return event;
  return { ...event, ...outcomeEvent(event, true) };
}

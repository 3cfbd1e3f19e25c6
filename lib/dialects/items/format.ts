import type { JsonObject } from "../../base/json/value.ts";
import type { ToolCall } from "../../conversation/message.ts";
import type { Conclusion } from "../dialect.ts";
import type { ItemReading } from "./reply.ts";

/** Responses and Messages both send a reply as a list of items, each streamed in events. This is how they differ. */
export type ItemFormat = ItemReading & {
  /** The field in which an event gives its item's place. */
  indexKey: string;
  /** What reasoning must come back with: all that was before it, unchanged, or the first item that it led to. */
  reasoningNeeds: "prefix" | "sequel";

  /** Each of these makes an item, from the model's own if there is one. */
  textItem(text: string, own?: JsonObject): JsonObject;
  callItem(call: ToolCall, own?: JsonObject): JsonObject;
  /** A text or call that may come back without the reasoning that led to it. */
  detached?(item: JsonObject): JsonObject;
  /** The events that stream an item, or the rest of one whose first `sent` characters have gone out. */
  eventsOf(item: JsonObject, sent?: number): JsonObject[];
  opening(envelope: JsonObject): JsonObject[];
  whole(envelope: JsonObject, items: JsonObject[], conclusion: Conclusion): JsonObject;
  closing(whole: JsonObject): JsonObject[];
  failure(envelope: JsonObject, error: JsonObject): JsonObject[];
  /** An event as it is sent in this place of the stream. */
  numbered?(event: JsonObject, place: number): JsonObject;
};

import { createParser } from "eventsource-parser";
import { isJsonObject, type JsonObject, parseJson } from "../base/json/value.ts";
import { cutOff, ModelFailure, notTheApi } from "./failure.ts";

/** Nothing on the way may compress or buffer a stream of events. */
export const EVENT_STREAM_HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-store, no-transform",
  "x-accel-buffering": "no",
};

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** An event's data with its text. `isWhole` marks the one reply of a server that does not stream. */
export type Payload = { data: JsonObject; text: string; isWhole?: true };

/** The events of a reply, or all of it as one, whatever was asked for and whatever its content type. */
export async function* payloadsOf(body: Bytes, expected: string): AsyncGenerator<Payload> {
  const texts: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => texts.push(data.trim()) });
  const decoder = new TextDecoder();
  let opening = "";
  let plain = "";
  for await (const bytes of body) {
    const piece = decoder.decode(bytes, { stream: true });
    opening ||= piece.trimStart().charAt(0);
    if (opening === "<") throw new ModelFailure(notTheApi("a web page"));
    if (opening === "{") plain += piece;
    else parser.feed(piece);
    for (const text of texts.splice(0)) {
      if (text === "[DONE]") return;
      if (text !== "") yield payloadOf(text) ?? notA(expected);
    }
  }
  if (opening === "{") {
    const whole = payloadOf(plain);
    if (!whole) throw new ModelFailure(cutOff());
    return yield { ...whole, isWhole: true };
  }
  // The last event may lack its blank line. If it is not whole, the missing finish reason will tell.
  parser.feed("\n\n");
  yield* texts.flatMap((text) => payloadOf(text) ?? []);
}

function payloadOf(text: string): Payload | undefined {
  const data = parseJson(text);
  return isJsonObject(data) ? { data, text } : undefined;
}

/** A reply that is not streamed. */
export async function firstPayload(body: Bytes, expected: string): Promise<JsonObject> {
  for await (const { data } of payloadsOf(body, expected)) return data;
  return notA(expected);
}

export function notA(expected: string): never {
  throw new ModelFailure(notTheApi(`something other than ${expected}`));
}

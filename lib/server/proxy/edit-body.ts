import { stringifyExact } from "../../base/json/exact.ts";
import type { Edits } from "../../dialects/dialect.ts";

const [QUOTE, BACKSLASH, COLON, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] =
  Buffer.from('"\\:,[]{}');
const SPACE = 0x20;
const BYTE_ORDER_MARK = Buffer.from("\ufeff");
/** Room for `previous_response_id` with each letter escaped. */
const LONGEST_KEY = 128;

/**
 * Edits a JSON body as its chunks pass, and leaves all other bytes as they are. Parsing it would round long
 * integers, and needs the whole of it in memory.
 */
export function bodyEditor({ set = {}, messages = [] }: Edits): (chunk: Uint8Array) => Buffer {
  let depth = 0;
  let [isInString, isEscaped, isOver] = [false, false, false];
  const absent = new Map(Object.entries(set));
  /** The key of the body's member that is passing, as it is spelled and once it has been read. */
  let spelling: number[] = [];
  let key: string | undefined;
  let oldValue: "next" | "passing" | undefined;

  return (chunk) => {
    const pieces: Uint8Array[] = [];
    let from = 0;
    function insert(at: number, text: string): void {
      pieces.push(chunk.subarray(from, at), Buffer.from(text));
      from = at;
    }

    for (let at = 0; at < chunk.length && !isOver; at++) {
      if (isInString && !isEscaped && key !== undefined) at = nextQuoteOrEscape(chunk, at);
      const byte = chunk[at] as number;
      const isBetweenValues = depth === 1 && !isInString;
      if (oldValue === "next" && byte > SPACE) {
        insert(at, stringifyExact(set[key ?? ""]));
        oldValue = "passing";
      } else if (
        oldValue === "passing" &&
        isBetweenValues &&
        (byte <= SPACE || byte === COMMA || byte === CLOSE_OBJECT)
      )
        oldValue = undefined;
      if (oldValue === "passing") from = at + 1;

      if (isInString) {
        isInString = isEscaped || byte !== QUOTE;
        isEscaped = !isEscaped && byte === BACKSLASH;
        if (key === undefined && isInString && spelling.length < LONGEST_KEY) spelling.push(byte);
      } else if (depth === 0 && byte !== OPEN_OBJECT)
        isOver = byte > SPACE && !BYTE_ORDER_MARK.includes(byte);
      else if (byte === QUOTE) isInString = true;
      else if (byte === OPEN_OBJECT || byte === OPEN_LIST) depth++;
      else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) {
        isOver = --depth === 0;
        if (depth === 1 && key === "messages" && byte === CLOSE_LIST && messages.length > 0)
          insert(at, `,${stringifyExact(messages).slice(1, -1)}`);
        if (depth === 0 && absent.size > 0)
          insert(
            at,
            (key === undefined ? "" : ",") + stringifyExact(Object.fromEntries(absent)).slice(1, -1),
          );
      } else if (isBetweenValues && byte === COMMA) [key, spelling] = [undefined, []];
      else if (isBetweenValues && byte === COLON) {
        key = String(Buffer.from(spelling)).replace(/\\u00([\da-f]{2})/gi, (_, hex) =>
          String(Buffer.from(hex, "hex")),
        );
        if (Object.hasOwn(set, key)) oldValue = "next";
        absent.delete(key);
      }
    }
    return Buffer.concat([...pieces, chunk.subarray(from)]);
  };
}

/** Nearly all of a body is plain text within strings. With neither in the chunk, this gives its last byte's place. */
function nextQuoteOrEscape(chunk: Uint8Array, from: number): number {
  let at = from;
  while (at < chunk.length - 1 && chunk[at] !== QUOTE && chunk[at] !== BACKSLASH) at++;
  return at;
}

import { stringifyExact } from "../../base/json/exact.ts";

/** What the proxy changes in an agent's request: the model that it names, its tools, and messages to add after its own. */
export type Edits = { model?: string; tools?: readonly unknown[]; messages?: readonly unknown[] };

const [QUOTE, BACKSLASH, COLON, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] =
  Buffer.from('"\\:,[]{}');
const SPACE = 0x20;
const BYTE_ORDER_MARK = Buffer.from("\ufeff");
/** Room for `messages` with each letter escaped. */
const LONGEST_KEY = 50;

/**
 * Edits a JSON body as its chunks pass, and leaves all other bytes as they are. Parsing it would round long
 * integers, and needs the whole of it in memory.
 */
export function bodyEditor({ model, tools, messages = [] }: Edits): (chunk: Uint8Array) => Buffer {
  let depth = 0;
  let [isInString, isEscaped, hasModel, isOver] = [false, false, false, false];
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
        insert(at, stringifyExact(key === "model" ? model : tools));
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
        if (depth === 0 && model && !hasModel)
          insert(at, `${key === undefined ? "" : ","}"model":${JSON.stringify(model)}`);
      } else if (isBetweenValues && byte === COMMA) [key, spelling] = [undefined, []];
      else if (isBetweenValues && byte === COLON) {
        key = String(Buffer.from(spelling)).replace(/\\u00([\da-f]{2})/gi, (_, hex) =>
          String(Buffer.from(hex, "hex")),
        );
        if (model && key === "model") [oldValue, hasModel] = ["next", true];
        if (tools && key === "tools") oldValue = "next";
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

import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { refuse } from "../../formats/failure.ts";
import type { LogNotes } from "../log.ts";
import { gunzip } from "./gunzip.ts";

/** Stands for bytes that are not UTF-8. No JSON text or table holds it, so their line is skipped. */
export const UNREADABLE = "\0";
export const NOT_UTF8 = 'It is not valid UTF-8. Save the file in UTF-8 (in Excel, as "CSV UTF-8").';

/**
 * A piece of text ends with the first line end after its least size. A long line is so decoded alone: one accent does
 * not double the memory of its neighbours, and a slice of it keeps little else alive. A line that is whole
 * in its piece is parsed without being scanned first.
 */
const PIECE = { least: 2048, most: 16 * 1024 * 1024 };
const CHUNK_BYTES = 1024 * 1024;
const HEAD_BYTES = 512;
const NEWLINE = 10;

const OTHER_FILES: [start: RegExp, cause: string][] = [
  [/^PAR1/, "This is a Parquet file, which cannot be read. Export as JSON Lines, JSON or CSV."],
  [/^PK[^\w\s]{2}/, "This is a zip archive or an Excel workbook. Unpack it, or save it as CSV."],
  [/^.{257}ustar/s, "This is a tar archive. Unpack it, and give its folder."],
  [
    /^(?:\(\xb5\/\xfd|BZh\d1AY|\xfd7zXZ)/,
    "This is compressed with zstd, bzip2 or xz. Unpack it, or use gzip.",
  ],
  [/^SQLite format 3/, "This is a SQLite database. Export its rows as JSON Lines or CSV."],
  [/^\s*<(?:!doctype|html)/i, "This is a web page, not a log."],
  [
    /^%PDF-|^.{0,7}\0|^\x89PNG/s,
    "This is not plain text. A log must be in UTF-8, or in UTF-16 with a byte-order mark.",
  ],
];

/** The text of a file, unpacked and in pieces, with `\n` line ends. */
export async function* textIn(file: AsyncIterable<Uint8Array>, notes: LogNotes): AsyncIterable<string[]> {
  let { head, bytes } = await peek(file);
  if (head[0] === 0x1f && head[1] === 0x8b) {
    const onDamage = () => notes.warn("The gzip file is cut off or damaged. What came before that was read.");
    ({ head, bytes } = await peek(gunzip(bytes, onDamage)));
  }
  const encoding = getBOMEncoding(head) ?? "utf-8";
  if (encoding !== "utf-8") ({ head, bytes } = await peek(asUtf8(bytes, encoding)));
  const start = String.fromCharCode(...head.subarray(0, HEAD_BYTES));
  const other = OTHER_FILES.find(([sign]) => sign.test(start));
  if (other) {
    await bytes.return();
    refuse(other[1]);
  }

  let held: Uint8Array[] = [];
  let size = 0;
  function take(): Uint8Array {
    const all = joined(held, size);
    [held, size] = [[], 0];
    return all;
  }
  function hold(part: Uint8Array): void {
    held.push(part);
    size += part.length;
  }

  for await (const whole of bytes) {
    for (let from = 0; from < whole.length; from += CHUNK_BYTES) {
      const chunk = whole.subarray(from, from + CHUNK_BYTES);
      const pieces: string[] = [];
      for (let at = 0; at < chunk.length; ) {
        const end = chunk.indexOf(NEWLINE, at + Math.max(0, PIECE.least - size)) + 1;
        hold(chunk.subarray(at, end || chunk.length));
        at = end || chunk.length;
        if (end) pieces.push(decode(take()));
      }
      if (size > PIECE.most) {
        // The last character may be incomplete, or the first half of a line end.
        const all = take();
        let end = all.length - 1;
        while (end > all.length - 4 && (all[end] as number) >> 6 === 2) end--;
        if (all[end - 1] === 13 && all[end] === NEWLINE) end--;
        pieces.push(decode(all.subarray(0, end)));
        hold(all.slice(end));
      }
      yield pieces;
    }
  }
  yield [decode(take())];
}

const lenient = new TextDecoder("utf-8", { ignoreBOM: true });
const strict = new TextDecoder("utf-8", { fatal: true });

function decode(bytes: Uint8Array): string {
  let text = lenient.decode(bytes);
  try {
    if (text.includes("\ufffd")) strict.decode(bytes);
  } catch {
    text = text.replaceAll("\ufffd", UNREADABLE);
  }
  return text.includes("\r") ? text.replace(/\r\r?\n|\r/g, "\n") : text;
}

async function* asUtf8(bytes: AsyncIterable<Uint8Array>, encoding: string): AsyncIterable<Uint8Array> {
  const [decoder, encoder] = [new TextDecoder(encoding), new TextEncoder()];
  for await (const chunk of bytes) yield encoder.encode(decoder.decode(chunk, { stream: true }));
}

/** The first bytes of a stream, and the whole stream. */
async function peek(source: AsyncIterable<Uint8Array>) {
  async function* withWholeHead(): AsyncGenerator<Uint8Array, void> {
    let head: Uint8Array | undefined = new Uint8Array();
    for await (const chunk of source) {
      if (!head) yield chunk;
      else head = head.length > 0 ? joined([head, chunk], head.length + chunk.length) : chunk;
      if (!head || head.length < HEAD_BYTES) continue;
      yield* [head, head];
      head = undefined;
    }
    if (head) yield* [head, head];
  }
  const bytes = withWholeHead();
  return { head: (await bytes.next()).value as Uint8Array, bytes };
}

function joined(parts: Uint8Array[], size: number): Uint8Array {
  if (parts.length === 1) return parts[0] as Uint8Array;
  const all = new Uint8Array(size);
  let at = 0;
  for (const part of parts) {
    all.set(part, at);
    at += part.length;
  }
  return all;
}

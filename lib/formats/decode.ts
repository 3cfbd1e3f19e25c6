import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { byteLength } from "../base/json/measure.ts";
import { LIMITS } from "../base/limits.ts";
import { type Failure, failure } from "./failure.ts";
import { lineFinder } from "./syntax/lines.ts";

type Decoded = { ok: true; text: string };

export const TOO_LARGE = "A file may be at most 20 MB.";

const SAVE_AS_UTF8 = 'Save the file as plain text in UTF-8 (in Excel, as "CSV UTF-8").';

// biome-ignore lint/suspicious/noControlCharactersInRegex: `jq -C` and the like leave these in a saved file.
const TERMINAL_COLOUR = /\x1b\[[\d;]*m/g;

// biome-ignore lint/suspicious/noControlCharactersInRegex: UTF-32, ISO-2022-JP, PDF and RTF can pass for UTF-8.
const NOT_PLAIN_TEXT = /\0|\x1b\$|^%PDF-|^\{\\rtf/;

/** Reads UTF-8, or UTF-16 that starts with a byte-order mark. No other encoding is guessed at. */
export function bytesToText(bytes: Uint8Array): Decoded | Failure {
  const encoding = getBOMEncoding(bytes) ?? "utf-8";
  try {
    return { ok: true, text: new TextDecoder(encoding, { fatal: true }).decode(bytes) };
  } catch {
    const damaged = legacyHookDecode(bytes);
    const line = lineFinder(damaged)(damaged.indexOf("\ufffd"));
    return failure(`This is not valid ${encoding.toUpperCase()}. ${SAVE_AS_UTF8}`, line);
  }
}

/** The text of a file or a paste, with `\n` line ends and no byte-order mark. */
export function decode(input: string | Uint8Array): Decoded | Failure {
  const size = typeof input === "string" ? byteLength(input, LIMITS.requestBytes) : input.byteLength;
  if (size > LIMITS.requestBytes) return failure(TOO_LARGE);
  const decoded = typeof input === "string" ? ({ ok: true, text: input } as const) : bytesToText(input);
  if (!decoded.ok) return decoded;

  // Files that were joined together have a mark at the start of each part.
  const text = decoded.text
    .replace(/\r\r?\n|\r/g, "\n")
    .replace(/(?<=^|\n)\ufeff+/g, "")
    .replace(TERMINAL_COLOUR, "");
  const at = text.search(NOT_PLAIN_TEXT);
  if (at >= 0) return failure(`This is not plain UTF-8 text. ${SAVE_AS_UTF8}`, lineFinder(text)(at));
  // DOS ends a file with Ctrl+Z.
  return { ok: true, text: text.endsWith("\x1a") ? text.slice(0, -1) : text };
}

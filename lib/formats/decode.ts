import { byteLength } from "../base/json/measure.ts";
import { LIMITS } from "../base/limits.ts";
import { atLine, type Failure, failure } from "./failure.ts";
import { lineFinder } from "./syntax/lines.ts";

type Decoded = { ok: true; text: string; warnings: string[] };

export const TOO_LARGE = "A file may be at most 20 MB.";

const NOT_TEXT: [signature: string, advice: string][] = [
  ["PK\x03\x04", "This is a zip archive or an Excel workbook. Unpack it, or save the sheet as CSV."],
  ["\xd0\xcf\x11\xe0", "This is an Excel or Word file. Save it as CSV or as plain text."],
  ["\x1f\x8b", "This file is compressed with gzip. Unpack it first."],
  ["%PDF-", "This is a PDF. Copy the text out of it, and paste that."],
  ["{\\rtf", "This is rich text (RTF). Save it as plain text."],
  ["\xff\xfe\0\0", "This file is in UTF-32. Save it as UTF-8."],
  ["\0\0\xfe\xff", "This file is in UTF-32. Save it as UTF-8."],
];

// biome-ignore lint/suspicious/noControlCharactersInRegex: `jq -C` and the like leave these in a saved file.
const TERMINAL_COLOUR = /\x1b\[[\d;]*m/g;

/** Bytes 0x80 to 0x9F. Some versions of Node decode this encoding as Latin-1, which lacks them. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** A file's text with `\n` line ends and no byte order mark, from UTF-8, UTF-16 or Windows-1252. */
export function decode(input: string | Uint8Array): Decoded | Failure {
  const size = typeof input === "string" ? byteLength(input, LIMITS.requestBytes) : input.byteLength;
  if (size > LIMITS.requestBytes) return failure(TOO_LARGE);
  const decoded: Decoded | Failure =
    typeof input === "string" ? { ok: true, text: input, warnings: [] } : fromBytes(input);
  if (!decoded.ok) return decoded;

  // Files that were joined together have a mark at the start of each part.
  const text = decoded.text
    .replace(/\r\r?\n|\r/g, "\n")
    .replace(/(?<=^|\n)\ufeff+/g, "")
    .replace(TERMINAL_COLOUR, "");
  const nul = text.indexOf("\0");
  if (nul >= 0) return failure("This holds a NUL byte, so it is not plain text.", lineFinder(text)(nul));
  return { ...decoded, text: text.endsWith("\x1a") ? text.slice(0, -1) : text };
}

function fromBytes(bytes: Uint8Array): Decoded | Failure {
  const head = String.fromCharCode(...bytes.subarray(0, 8));
  const binary = NOT_TEXT.find(([signature]) => head.startsWith(signature));
  if (binary) return failure(binary[1]);

  const encoding = wideEncoding(bytes) ?? "utf-8";
  try {
    return { ok: true, text: new TextDecoder(encoding, { fatal: true }).decode(bytes), warnings: [] };
  } catch {
    const lossy = new TextDecoder(encoding).decode(bytes);
    const line = lineFinder(lossy)(lossy.indexOf("\ufffd"));
    // Valid sequences beside the invalid ones mean damaged UTF-8 rather than another encoding.
    if (encoding !== "utf-8" || /[\u0080-\ufffc]/.test(lossy)) {
      return failure(`Some bytes are not valid ${encoding.toUpperCase()}. Save the file as UTF-8.`, line);
    }
    const text = new TextDecoder("latin1")
      .decode(bytes)
      .replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
    const warning = "The file is not UTF-8, so it was read as Windows-1252. Check its accented letters.";
    return { ok: true, text, warnings: [atLine(line, warning)] };
  }
}

/** Without a mark, UTF-16 shows in the zero byte that it gives each ASCII character. */
function wideEncoding(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, 200);
  const zeros = (parity: number) => sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (zeros(1) > sample.length / 4) return "utf-16le";
  return zeros(0) > sample.length / 4 ? "utf-16be" : undefined;
}

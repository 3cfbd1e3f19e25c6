import { getOrCreate } from "../base/collections.ts";
import { objectOr, parseJson } from "../base/json/value.ts";
import { refuse } from "../formats/failure.ts";
import type { LogFormat, RecordReader } from "./format.ts";
import { gunzip } from "./gunzip.ts";
import type { LoggedConversation, LogNotes } from "./log.ts";
import { FORMATS } from "./read-records.ts";
import { ToolLists } from "./tool-lists.ts";

/**
 * Reads one log file, gzipped or not, in batches of conversations.
 * @throws {FormatError} for a file that is no log at all.
 */
export async function* readLog(
  bytes: AsyncIterable<Uint8Array>,
  notes: LogNotes,
): AsyncIterable<LoggedConversation[]> {
  const done: LoggedConversation[] = [];
  const log = { notes, tools: new ToolLists(notes), emit: (each: LoggedConversation) => done.push(each) };
  const readers = new Map<LogFormat, RecordReader>();
  let line = 0;
  function readLine(text: string): void {
    line++;
    if (text.trim() === "") return;
    const record = objectOr(parseJson(text));
    const format = FORMATS.find((each) => each.recognizes(record));
    if (format) getOrCreate(readers, format, () => format.open(log)).add(record, { line, size: text.length });
    else notes.skip(line, "It holds no messages.");
  }

  const decoder = new TextDecoder();
  let rest = "";
  for await (const chunk of unpacked(bytes, notes)) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    lines.forEach(readLine);
    if (done.length >= 200) yield done.splice(0);
  }
  readLine(rest);
  if (readers.size === 0) refuse("No messages were found.");
  for (const reader of readers.values()) reader.end();
  if (done.length > 0) yield done;
}

async function* unpacked(bytes: AsyncIterable<Uint8Array>, notes: LogNotes): AsyncIterable<Uint8Array> {
  const chunks = bytes[Symbol.asyncIterator]();
  const first = await chunks.next();
  if (first.done) return;
  const all = (async function* () {
    yield first.value;
    yield* { [Symbol.asyncIterator]: () => chunks };
  })();
  yield* first.value[0] === 0x1f
    ? gunzip(all, () => notes.warn("The gzip file is cut off or damaged."))
    : all;
}

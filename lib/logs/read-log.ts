import { fingerprint } from "../base/fingerprint.ts";
import { objectOr } from "../base/json/value.ts";
import { atLine, FormatError, refuse } from "../formats/failure.ts";
import { isWorkspaceFile } from "../formats/workspace-file.ts";
import type { LogContext, Place } from "./format.ts";
import { CsvFramer, findHeader } from "./framing/csv.ts";
import type { Framer, RecordSink } from "./framing/framer.ts";
import { JsonFramer } from "./framing/json.ts";
import { textIn } from "./framing/text.ts";
import type { LoggedConversation, LogNotes } from "./log.ts";
import { MessageReader } from "./messages.ts";
import type { NoteTaker } from "./notes.ts";
import { Records } from "./read-records.ts";
import { ToolLists } from "./tool-lists.ts";

const BATCH = 200;
const OPENING_SIZE = 64 * 1024;

const NO_MESSAGES = "It holds no messages.";
const WHAT_IS_READ =
  "Give JSON, JSON Lines or CSV: model requests, a Claude Code or Codex session, a Langfuse or LangSmith export, or OpenTelemetry spans.";

export type LogSource = { bytes: AsyncIterable<Uint8Array>; notes: NoteTaker };

/**
 * Reads files, gzipped or not, as one log: in batches of conversations, and in bounded memory. One that is no log gets a
 * `refusal` in its notes, and stops no other.
 */
export async function* readLogs(
  sources: Iterable<LogSource> | AsyncIterable<LogSource>,
): AsyncIterable<LoggedConversation[]> {
  const log = new Log();
  for await (const { bytes, notes } of sources) {
    const file = log.open(notes);
    try {
      for await (const pieces of textIn(bytes, notes)) {
        for (const piece of pieces) file.push(piece);
        yield* log.batches();
      }
      file.end();
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      notes.refuse(error.message);
    }
  }
  log.end();
  yield* log.batches();
}

export const readLog = (bytes: LogSource["bytes"], notes: NoteTaker) => readLogs([{ bytes, notes }]);

/** What goes on from one file to the next. */
class Log {
  readonly records: Records;
  /** The fingerprint of each file's first record. */
  readonly openings = new Set<number>();
  /** The files that were read, until there is a conversation. */
  silent: NoteTaker[] | undefined = [];
  private readonly done: LoggedConversation[] = [];
  private readonly context: Omit<LogContext, "emit">;
  private file: LogFile | undefined;
  private copies = 0;

  constructor() {
    const notes: LogNotes = {
      format: (name) => this.file?.notes.format(name),
      skip: (line, reason) => this.file?.notes.skip(line, reason),
      warn: (message) => this.file?.notes.warn(message),
    };
    const messages = new MessageReader(notes, () => this.file?.line ?? 1);
    this.context = { notes, tools: new ToolLists(notes), messages };
    this.records = this.newRecords();
  }

  open(notes: NoteTaker): LogFile {
    this.records.nextFile();
    this.file = new LogFile(this, notes);
    return this.file;
  }

  /** Those after the first are each for a copy of a file. */
  newRecords(): Records {
    const copy = this.copies++;
    return new Records({
      ...this.context,
      emit: (conversation) => {
        this.silent = undefined;
        this.done.push(copy ? { ...conversation, copy } : conversation);
      },
    });
  }

  *batches(): Iterable<LoggedConversation[]> {
    while (this.done.length > 0) yield this.done.splice(0, BATCH);
  }

  end(): void {
    this.records.end();
    for (const notes of this.silent ?? []) {
      if (!this.records.isKnown) notes.refuse(noConversation(notes));
      else notes.warn("The file holds no messages. Was it written without inputs and outputs?");
    }
  }
}

class LogFile implements RecordSink {
  line = 1;
  private records: Records;
  private framer: Framer | undefined;
  private opening: string[] = [];
  private openingSize = 0;
  private isLog = false;
  /** Its first record, if an earlier file began with it too. If no other follows, the file has nothing new. */
  private repeated: [value: unknown, place: Place] | undefined;

  constructor(
    private readonly log: Log,
    readonly notes: NoteTaker,
  ) {
    this.records = log.records;
  }

  push(text: string): void {
    if (this.framer) {
      this.framer.push(text);
      return;
    }
    this.opening.push(text);
    this.openingSize += text.length;
    if (this.openingSize >= OPENING_SIZE) this.begin();
  }

  end(): void {
    if (!this.framer && this.opening.every((text) => text.trim() === "")) refuse("The file is empty.");
    (this.framer ?? this.begin()).end();
    if (this.records !== this.log.records) this.records.end();
    if (!this.isLog) refuse(noConversation(this.notes));
    this.log.silent?.push(this.notes);
    if (this.notes.formats.length === 0 && !this.repeated) this.notes.format("Chat messages");
  }

  record(value: unknown, place: Place): void {
    const other = otherFileIn(value);
    if (other && !this.isLog) refuse(other);
    try {
      if (!other && this.add(value, place)) {
        if (!this.isLog && this.records.isSession) this.notes.unskip(NO_MESSAGES);
        this.isLog = true;
      } else if (!place.isRest) this.skip(place.line, other ?? NO_MESSAGES);
    } catch (error) {
      if (!(error instanceof FormatError || error instanceof RangeError)) throw error;
      this.skip(place.line, error instanceof RangeError ? "It is nested too deeply." : error.message);
    }
  }

  skip(line: number, reason: string): void {
    this.notes.skip(line, reason);
  }

  /** A file that begins as an earlier one did is a copy or a longer version, and no sequel. It is read by itself. */
  private add(value: unknown, place: Place): boolean {
    const { log, repeated } = this;
    if (repeated && !place.isRest) {
      [this.records, this.repeated] = [log.newRecords(), undefined];
      this.add(...repeated);
    }
    this.line = place.line;
    if (this.isLog || place.isRest) return this.records.add(value, place);
    const opening = fingerprint(JSON.stringify(value));
    if (log.openings.has(opening)) this.repeated = [value, place];
    else if (this.records.add(value, place)) log.openings.add(opening);
    return log.openings.has(opening);
  }

  private begin(): Framer {
    const start = this.opening
      .join("")
      .slice(0, OPENING_SIZE)
      .replace(/^\ufeff/, "");
    const header = /^\s*[[{]/.test(start) ? undefined : findHeader(start);
    const framer = header ? new CsvFramer(header, this) : new JsonFramer(this);
    this.framer = framer;
    for (const text of this.opening.splice(0)) framer.push(text);
    return framer;
  }
}

function noConversation({ skippedLines: [first] }: NoteTaker): string {
  return `No conversation was found. ${first ? `${atLine(first.line, first.reason)} ` : ""}${WHAT_IS_READ}`;
}

function otherFileIn(value: unknown): string | undefined {
  if (isWorkspaceFile(value)) return "This is a workspace file, not a log. Import it in the Catalog.";
  const isRun = objectOr(value).format === "toolgate-run";
  return isRun ? "This is a run file, not a log. Import it on the Runs screen." : undefined;
}

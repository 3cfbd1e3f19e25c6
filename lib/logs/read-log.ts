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
import { Records } from "./read-records.ts";
import { ToolLists } from "./tool-lists.ts";

const BATCH = 200;
const OPENING_SIZE = 64 * 1024;
const MOST_HELD_NOTES = 1000;
const MOST_WARNINGS = 100;

const NO_MESSAGES = "It holds no messages.";
const WHAT_IS_READ =
  "Give JSON, JSON Lines or CSV: model requests, a Claude Code or Codex session, a Langfuse or LangSmith export, or OpenTelemetry spans.";

export type LogSource = {
  bytes: AsyncIterable<Uint8Array>;
  /** `refuse` hears why the file is no log. Without it, that is thrown as a `FormatError`. */
  notes: LogNotes & { refuse?(reason: string): void };
};

/** Reads files, gzipped or not, as one log: in batches of conversations, and in bounded memory. */
export async function* readLogs(
  sources: Iterable<LogSource> | AsyncIterable<LogSource>,
): AsyncIterable<LoggedConversation[]> {
  const log = new Log();
  for await (const source of sources) {
    const file = log.open(source.notes);
    try {
      for await (const pieces of textIn(source.bytes, file.notes)) {
        for (const piece of pieces) file.push(piece);
        yield* log.batches();
      }
      file.end();
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      file.refuse(error.message);
    }
  }
  log.end();
  yield* log.batches();
}

export const readLog = (bytes: LogSource["bytes"], notes: LogSource["notes"]) => readLogs([{ bytes, notes }]);

/** What goes on from one file to the next. */
class Log {
  readonly records: Records;
  /** The fingerprint of each file's first record. */
  readonly openings = new Set<number>();
  /** The files that were read, until there is a conversation. */
  silent: LogFile[] | undefined = [];
  private readonly done: LoggedConversation[] = [];
  private readonly context: Omit<LogContext, "emit">;
  private file: LogFile | undefined;
  private copies = 0;

  constructor() {
    const notes: LogNotes = {
      format: (name) => this.file?.notes.format(name),
      skip: (line, reason) => this.file?.skip(line, reason),
      warn: (message) => this.file?.notes.warn(message),
    };
    const messages = new MessageReader(notes, () => this.file?.line ?? 1);
    this.context = { notes, tools: new ToolLists(notes), messages };
    this.records = this.newRecords();
  }

  open(notes: LogSource["notes"]): LogFile {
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
    for (const file of this.silent ?? []) {
      if (!this.records.isKnown) file.refuse(file.noConversation());
      else file.notes.warn("The file holds no messages. Was it written without inputs and outputs?");
    }
  }
}

class LogFile implements RecordSink {
  /** Passes on each format and each kind of warning once. */
  readonly notes: LogNotes;
  line = 1;
  private records: Records;
  private framer: Framer | undefined;
  private opening: string[] = [];
  private openingSize = 0;
  /** The lines that were skipped before the first good one. A file that is no log gets one message instead. */
  private held: [line: number, reason: string][] | undefined = [];
  private firstProblem: string | undefined;
  private isLog = false;
  /** Its first record, if an earlier file began with it too. If no other follows, the file has nothing new. */
  private repeated: [value: unknown, place: Place] | undefined;
  private readonly formats = new Set<string>();
  private readonly warnings = new Map<string, string>();

  constructor(
    private readonly log: Log,
    private readonly outer: LogSource["notes"],
  ) {
    this.records = log.records;
    this.notes = {
      format: (name) => {
        if (!this.formats.has(name)) outer.format(name);
        this.formats.add(name);
      },
      skip: (line, reason) => this.skip(line, reason),
      warn: (message) => {
        const kind = message.replace(/^Line \d+: /, "");
        if (this.warnings.has(kind) || this.warnings.size >= MOST_WARNINGS) return;
        this.warnings.set(kind, message);
        outer.warn(message);
      },
    };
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
    this.framer = undefined;
    if (this.records !== this.log.records) this.records.end();
    if (!this.isLog) refuse(this.noConversation());
    this.log.silent?.push(this);
    if (this.formats.size === 0 && !this.repeated) this.notes.format("Chat messages");
  }

  record(value: unknown, place: Place): void {
    const other = otherFileIn(value);
    if (other && !this.isLog) refuse(other);
    try {
      if (!other && this.add(value, place)) {
        this.isLog = true;
        this.release();
      } else if (!place.isRest) this.skip(place.line, other ?? NO_MESSAGES);
    } catch (error) {
      if (!(error instanceof FormatError || error instanceof RangeError)) throw error;
      const reason = error instanceof RangeError ? "It is nested too deeply." : error.message;
      this.skip(place.line, reason.replace(/^Line \d+: /, ""));
    }
  }

  skip(line: number, reason: string): void {
    this.firstProblem ??= atLine(line, reason);
    if (!this.held) this.outer.skip(line, reason);
    else if (this.held.push([line, reason]) > MOST_HELD_NOTES) this.release();
  }

  noConversation(): string {
    return `No conversation was found. ${this.firstProblem ? `${this.firstProblem} ` : ""}${WHAT_IS_READ}`;
  }

  /** A warning, such as of a damaged gzip file, may be the cause. */
  refuse(reason: string): void {
    const isDamaged = [...this.warnings.values()].some((warning) => warning.startsWith("The gzip"));
    const cause = isDamaged ? "The gzip file is cut off or damaged, and nothing could be read." : reason;
    if (this.outer.refuse) this.outer.refuse(cause);
    else refuse(cause);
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

  private release(): void {
    for (const [line, reason] of this.held ?? [])
      if (reason !== NO_MESSAGES || !this.records.isSession) this.outer.skip(line, reason);
    this.held = undefined;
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

function otherFileIn(value: unknown): string | undefined {
  if (isWorkspaceFile(value)) return "This is a workspace file, not a log. Import it in the Catalog.";
  const isRun = objectOr(value).format === "toolgate-run";
  return isRun ? "This is a run file, not a log. Import it on the Runs screen." : undefined;
}

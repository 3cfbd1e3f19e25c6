import { objectOr } from "../base/json/value.ts";
import { atLine, FormatError, refuse } from "../formats/failure.ts";
import { isWorkspaceFile } from "../formats/workspace-file.ts";
import type { Place } from "./format.ts";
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

/**
 * Reads one log file, gzipped or not, in batches of conversations and in bounded memory.
 * @throws {FormatError} for a file that is no log at all.
 */
export async function* readLog(
  bytes: AsyncIterable<Uint8Array>,
  notes: LogNotes,
): AsyncIterable<LoggedConversation[]> {
  const file = new LogFile(notes);
  for await (const pieces of textIn(bytes, file.notes)) {
    for (const piece of pieces) file.push(piece);
    while (file.done.length > 0) yield file.done.splice(0, BATCH);
  }
  file.end();
  while (file.done.length > 0) yield file.done.splice(0, BATCH);
}

class LogFile implements RecordSink {
  readonly done: LoggedConversation[] = [];
  /** Passes on each format and each kind of warning once. */
  readonly notes: LogNotes;
  private readonly records: Records;
  private framer: Framer | undefined;
  private opening: string[] = [];
  private openingSize = 0;
  private line = 1;
  /** The lines that were skipped before the first good one. A file that is no log gets one message instead. */
  private held: [line: number, reason: string][] | undefined = [];
  private firstProblem: string | undefined;
  private hasConversations = false;
  private readonly formats = new Set<string>();
  private readonly warnings = new Map<string, string>();

  constructor(private readonly outer: LogNotes) {
    const notes: LogNotes = {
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
    this.notes = notes;
    this.records = new Records({
      notes,
      tools: new ToolLists(notes),
      messages: new MessageReader(notes, () => this.line),
      emit: (conversation) => {
        this.hasConversations = true;
        this.done.push(conversation);
      },
    });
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
    if (!this.framer && this.opening.every((text) => text.trim() === "")) this.refuse("The file is empty.");
    (this.framer ?? this.begin()).end();
    this.records.end();
    if (!this.hasConversations && !this.records.isKnown)
      this.refuse(
        `No conversation was found. ${this.firstProblem ? `${this.firstProblem} ` : ""}${WHAT_IS_READ}`,
      );
    if (!this.hasConversations)
      this.notes.warn("The file holds no messages. Was it written without inputs and outputs?");
    if (this.formats.size === 0) this.notes.format("Chat messages");
  }

  record(value: unknown, place: Place): void {
    const other = otherFileIn(value);
    if (other && this.held) refuse(other);
    this.line = place.line;
    try {
      if (!other && this.records.add(value, place)) this.release();
      else if (!place.isRest) this.skip(place.line, other ?? NO_MESSAGES);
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

  /** A warning, such as of a damaged gzip file, may be the cause. */
  private refuse(message: string): never {
    const damage = [...this.warnings.values()].find((warning) => warning.startsWith("The gzip"));
    refuse(damage ? "The gzip file is cut off or damaged, and nothing could be read." : message);
  }
}

function otherFileIn(value: unknown): string | undefined {
  if (isWorkspaceFile(value)) return "This is a workspace file, not a log. Import it in the Catalog.";
  const isRun = objectOr(value).format === "toolgate-run";
  return isRun ? "This is a run file, not a log. Import it on the Runs screen." : undefined;
}

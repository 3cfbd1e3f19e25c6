import { getOrCreate } from "../base/collections.ts";
import { isJsonObject, type JsonObject, listOr } from "../base/json/value.ts";
import type { LogContext, LogFormat, Place, RecordReader } from "./format.ts";
import { claudeCode } from "./formats/claude-code.ts";
import { codex } from "./formats/codex.ts";
import { langfuse } from "./formats/langfuse.ts";
import { langSmith } from "./formats/langsmith.ts";
import { messageRows } from "./formats/message-rows.ts";
import { RequestLog } from "./formats/requests.ts";
import { HISTORIES, RECORD_LISTS, unpacked } from "./keys.ts";
import { isLoggedMessage } from "./messages.ts";
import { spanLog } from "./spans/format.ts";

/** The first that recognises a record reads it. Any other record is taken for part of a log of requests. */
const FORMATS: LogFormat[] = [spanLog, claudeCode, codex, langSmith, langfuse, messageRows];

/** Gives each record of a log to the reader of its format. */
export class Records {
  /** Agents add kinds of line to their session files all the time, so there a line without messages is no fault. */
  isSession = false;
  private readonly readers = new Map<LogFormat, RecordReader>();
  private readonly requests: RequestLog;

  constructor(private readonly log: LogContext) {
    this.requests = new RequestLog(log);
  }

  /** Whether a record was of a format that has a name. */
  get isKnown(): boolean {
    return this.readers.size > 0;
  }

  nextFile(): void {
    this.isSession = false;
    this.requests.nextFile();
  }

  /** Whether the value holds anything of a log. */
  add(given: unknown, place: Place): boolean {
    const value = unpacked(given);
    if (Array.isArray(value)) return this.addList(value, place);
    if (!isJsonObject(value)) return false;
    const format = formatOf(value);
    if (format) {
      this.isSession ||= format === claudeCode || format === codex;
      getOrCreate(this.readers, format, () => format.open(this.log)).add(value, place);
      return true;
    }
    if (typeof value.type === "string" && this.isSession) {
      if (!value.messages && !value.request && !isLoggedMessage(value)) return true;
    }

    const isRequest = HISTORIES.some((key) => value[key]) || isLoggedMessage(value);
    const listKey = isRequest ? undefined : RECORD_LISTS.find((key) => listOr(value[key]).length > 0);
    if (listKey) {
      const hasRecords = this.add(value[listKey], place);
      return this.requests.add({ ...value, [listKey]: undefined }, place) || hasRecords;
    }
    if (this.requests.add(value, place)) return true;
    const lists = Object.values(value).filter((member) => listOr(member).some(isJsonObject));
    return lists.map((list) => this.add(list, place)).includes(true);
  }

  end(): void {
    this.requests.end();
    for (const reader of this.readers.values()) reader.end();
  }

  private addList(list: unknown[], place: Place): boolean {
    // The items of a file's own list have come one by one.
    if (place.isRest) this.requests.separate();
    if (list.some((item) => isLoggedMessage(item) && !formatOf(item))) return this.requests.add(list, place);
    const each = { line: place.line, size: place.size / list.length };
    const unread = list.filter((item) => !this.add(item, each));
    return unread.length < list.length;
  }
}

const formatOf = (record: JsonObject): LogFormat | undefined =>
  FORMATS.find((format) => format.recognizes(record));

import type { JsonObject } from "../base/json/value.ts";
import type { LoggedConversation, LogNotes } from "./log.ts";
import type { MessageReader } from "./messages.ts";
import type { ToolLists } from "./tool-lists.ts";

/** One kind of log, known by its records: the JSON objects or table rows of a file. */
export type LogFormat = {
  recognizes(record: JsonObject): boolean;
  /** Begins to read one log. */
  open(log: LogContext): RecordReader;
};

export type RecordReader = {
  /** It may throw a `FormatError`, and the record is then skipped. */
  add(record: JsonObject, place: Place): void;
  /** Emits the conversations that are still held back. */
  end(): void;
};

export type Place = {
  /** The line where a record begins, and its size in characters. */
  line: number;
  size: number;
  /** It is what was left of an object, once the records that it lists were read. */
  isRest?: boolean;
};

export type LogContext = {
  notes: LogNotes;
  tools: ToolLists;
  messages: MessageReader;
  emit(conversation: LoggedConversation): void;
};

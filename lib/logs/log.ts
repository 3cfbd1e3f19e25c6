import type { Message } from "../conversation/message.ts";
import type { WorkspaceTool } from "../workspace/schema.ts";

/** What a log may say of a whole conversation, and again of each reply. A reply's own word counts first. */
export type Circumstances = {
  /** Epoch milliseconds. */
  at?: number;
  model?: string;
  /** Left out where the log has no definitions. A reader gives the same list, not a copy, for the same definitions. */
  tools?: readonly WorkspaceTool[];
};

export type LoggedMessage = Message & Circumstances;

/** One conversation of a log, whatever its format. Each reply is one message, with all its calls. */
export type LoggedConversation = Circumstances & {
  /** The log's own name for it: a session's, a thread's or a trace's id. */
  id?: string;
  messages: LoggedMessage[];
  /** Why the model saw more than these messages hold, if it did. It completes "Since …". */
  outOfSight?: string;
  /** Its file begins as an earlier one of the log does. Each such file has its own number. */
  copy?: number;
};

/** Where a reader says what it met, besides conversations. */
export type LogNotes = {
  format(name: string): void;
  /** A line, counted from 1, that was left out. */
  skip(line: number, reason: string): void;
  warn(message: string): void;
};

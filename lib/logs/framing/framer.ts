import { LIMITS } from "../../base/limits.ts";
import type { Place } from "../format.ts";

/** Cuts text into records, and holds no more than one of them. */
export type Framer = { push(text: string): void; end(): void };

export type RecordSink = {
  record(value: unknown, place: Place): void;
  skip(line: number, reason: string): void;
};

/** In characters. */
export const MOST_RECORD_SIZE = LIMITS.requestBytes;
export const TOO_LONG = "It is larger than 20 MB, the limit for one request or conversation.";
export const CUT_OFF = "The file ends in the middle of it.";

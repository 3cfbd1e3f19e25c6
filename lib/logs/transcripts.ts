import { nameList } from "../base/name-list.ts";
import { clip, plural } from "../base/text.ts";
import { callsOf, type Message } from "../conversation/message.ts";
import { Pairing } from "../conversation/pairing.ts";
import { ToolCollector } from "../formats/catalog/collector.ts";
import { atLine, type Failure, failure } from "../formats/failure.ts";
import type { Document, Path } from "../formats/syntax/document.ts";
import type { WorkspaceTool } from "../workspace/schema.ts";
import { CsvFramer, findHeader } from "./framing/csv.ts";
import type { LoggedConversation, LoggedMessage, LogNotes } from "./log.ts";
import { MessageReader } from "./messages.ts";
import { Records } from "./read-records.ts";
import { ToolLists } from "./tool-lists.ts";

/** A conversation with one catalog: that of its last request. */
type Transcript = LoggedConversation & { tools: WorkspaceTool[] };
export type Transcripts = { ok: true; format: string; transcripts: Transcript[]; warnings: string[] };

const MOST_MESSAGES = 5_000;
const MOST_CALLS = 5_000;
const MOST_SKIPPED_ROWS = 200;

const NO_MESSAGES =
  "No messages were found. Give a run file, a list of messages that each have a `role`, or a request body with `messages` or `input`.";

/**
 * Reads a log that is small enough to become runs, in any syntax and with the line of each warning. It throws a
 * `FormatError` for tools that are past the limits.
 */
export function readTranscripts(documents: readonly Document[]): Transcripts | Failure {
  const report = new ToolCollector();
  const formats = new Set<string>();
  const leftOut = new Set<string>();
  const notes: LogNotes = {
    format: (name) => formats.add(name),
    skip: (line, reason) => report.warn(atLine(line, reason)),
    warn: (message) => report.warn(message),
  };
  const lines = new Map<Message, () => number>();
  const conversations: LoggedConversation[] = [];
  let lineOf = (_value: unknown): number => 1;
  const records = new Records({
    notes,
    tools: new ToolLists(notes, true),
    messages: new MessageReader(notes, (value) => lineOf(value), {
      leftOut: (kind) => leftOut.add(clip(kind, 40)),
      read(message, raw) {
        if (message.role === "tool") lines.set(message, lineOf.bind(undefined, raw));
      },
    }),
    emit: (conversation) => conversations.push(conversation),
  });
  for (const document of documents) {
    lineOf = lineFinder(document);
    const isToolList = /^(?:tools|functions)$/i.test(document.name ?? "");
    records.add(isToolList ? { tools: document.value } : document.value, { line: 1, size: 0 });
  }
  records.end();

  if (conversations.length === 0) return failure([NO_MESSAGES, ...report.warnings().slice(0, 2)].join(" "));
  const all = conversations.flatMap(({ messages }) => messages);
  const calls = all.flatMap(callsOf).length;
  const results = all.filter(({ role }) => role === "tool").length;
  if (calls > MOST_CALLS) return tooMany(MOST_CALLS, "call");
  if (results > MOST_CALLS) return tooMany(MOST_CALLS, "result");
  if (all.filter(({ role }) => role === "user" || role === "assistant").length > MOST_MESSAGES)
    return tooMany(MOST_MESSAGES, "message");

  const transcripts = conversations
    .map((conversation): Transcript => {
      const tools = conversation.messages.findLast((each) => each.tools)?.tools ?? conversation.tools ?? [];
      const onStray = (result: Message) =>
        report.warn(atLine(lines.get(result)?.(), "Skipped a result that answers no call."));
      const messages = withoutStrays(conversation.messages, onStray);
      return {
        ...conversation,
        model: conversation.model?.slice(0, 300),
        tools: tools as WorkspaceTool[],
        messages,
      };
    })
    .filter(({ messages }) => messages.some(({ role }) => role === "user" || role === "assistant"));
  if (leftOut.size > 0)
    report.warn(`Left out parts that are not text, calls or results: ${nameList([...leftOut], 8)}.`);
  if (!all.some(({ role }) => role === "assistant")) {
    return failure(
      [
        "The transcript has no reply of the assistant's, so there is nothing to check.",
        ...report.warnings().slice(0, 2),
      ].join(" "),
    );
  }
  if (calls === 0) report.warn("No tool calls were found, so there are no verdicts.");
  return {
    ok: true,
    format: [...formats].join(", ") || "Chat messages",
    transcripts,
    warnings: report.warnings(),
  };
}

/** The rows of a log in CSV, if the text is one. */
export function readRows(text: string): { ok: true; documents: Document[]; warnings: string[] } | undefined {
  const header = findHeader(text);
  if (!header) return undefined;
  const [documents, warnings]: [Document[], string[]] = [[], []];
  const framer = new CsvFramer(header, {
    record: (value, { line }) => documents.push({ value, lineOf: () => line }),
    skip: (line, reason) => warnings.push(atLine(line, `Skipped a row. ${reason}`)),
  });
  framer.push(text);
  framer.end();
  return { ok: true, documents, warnings: warnings.slice(0, MOST_SKIPPED_ROWS) };
}

function tooMany(most: number, noun: string): Failure {
  return failure(
    `There are more than ${plural(most, noun)}. Import the file in Insights, which takes logs of any size.`,
  );
}

function withoutStrays(messages: LoggedMessage[], onStray: (result: Message) => void): LoggedMessage[] {
  const pairing = new Pairing();
  return messages.filter((message) => {
    pairing.expect(callsOf(message));
    const isStray = message.role === "tool" && !pairing.callOf(message);
    if (isStray) onStray(message);
    return !isStray;
  });
}

/** Finds the line of a list or an object in a document. Any other value gets the document's first. */
function lineFinder(document: Document): (value: unknown) => number {
  let places: Map<unknown, [holder: unknown, key: string | number] | undefined> | undefined;
  return (value) => {
    if (!places) {
      places = new Map([[document.value, undefined]]);
      for (const holder of places.keys()) {
        for (const [key, member] of Array.isArray(holder) ? holder.entries() : Object.entries(holder ?? {}))
          if (typeof member === "object" && member && !places.has(member)) places.set(member, [holder, key]);
      }
    }
    const path: Path[number][] = [];
    for (let place = places.get(value); place; place = places.get(place[0])) path.unshift(place[1]);
    return document.lineOf(path);
  };
}

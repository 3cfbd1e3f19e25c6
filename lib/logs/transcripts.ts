import { canonicalJson, isJsonObject } from "../base/json/value.ts";
import { nameList } from "../base/name-list.ts";
import { clip, plural } from "../base/text.ts";
import { type Exchange, Exchanges } from "../conversation/exchanges.ts";
import { entriesOf, type Notes, type TranscriptFormat } from "../conversation/read.ts";
import { ToolCollector } from "../formats/catalog/collector.ts";
import { findTools } from "../formats/catalog/find-tools.ts";
import { atLine, type Failure, FormatError, failure } from "../formats/failure.ts";
import { describeSkipped } from "../formats/read-import.ts";
import type { Document } from "../formats/syntax/document.ts";
import type { WorkspaceTool } from "../workspace/schema.ts";
import { findThreads, isMessage, type Thread } from "./find-messages.ts";

export type Transcript = {
  model?: string;
  instructions: string;
  tools: WorkspaceTool[];
  exchanges: Exchange[];
};
export type Transcripts = { ok: true; format: string; transcripts: Transcript[]; warnings: string[] };

const MOST_MESSAGES = 5_000;
const MOST_CALLS = 5_000;

const NO_MESSAGES =
  "No messages were found. Give a run file, a list of messages that each have a `role`, or a request body with `messages` or `input`.";

/** Reads another agent's conversations. It throws a `FormatError` for tools or calls that are past the limits. */
export function readTranscripts(documents: readonly Document[]): Transcripts | Failure {
  const threads = findThreads(documents);
  if (threads.length === 0) return failure(NO_MESSAGES);
  if (threads.flatMap(({ messages }) => messages).length > MOST_MESSAGES)
    return tooMany(MOST_MESSAGES, "message");

  const report = new ToolCollector();
  const formats = new Set<TranscriptFormat>();
  const leftOut = new Set<string>();
  const notes: Notes = {
    format: (format) => formats.add(format),
    leftOut: (kind) => leftOut.add(clip(kind, 40)),
  };
  const counts = { call: 0, result: 0 };
  const catalogs = new Map<string, WorkspaceTool[]>();
  const transcripts = threads
    .map((thread): Transcript => {
      const { all, system } = exchangesOf(thread, notes, report, counts);
      const key = canonicalJson(thread.tools?.value ?? null);
      const tools = catalogs.get(key) ?? toolsIn(thread.tools, report);
      catalogs.set(key, tools);
      return {
        model: thread.model?.slice(0, 300),
        instructions: system.slice(0, 100_000),
        tools,
        exchanges: all,
      };
    })
    .filter(({ exchanges }) => exchanges.length > 0);

  const replies = transcripts.flatMap(({ exchanges }) => exchanges).flatMap((exchange) => exchange.replies);
  if (leftOut.size > 0)
    report.warn(`Left out parts that are not text, calls or results: ${nameList([...leftOut], 8)}.`);
  if (replies.length === 0) {
    return failure(
      [
        "The transcript has no reply of the assistant's, so there is nothing to check.",
        ...report.warnings().slice(0, 2),
      ].join(" "),
    );
  }
  if (counts.call === 0) report.warn("No tool calls were found, so there are no verdicts.");
  return {
    ok: true,
    format: [...formats].join(", ") || "Chat messages",
    transcripts,
    warnings: report.warnings(),
  };
}

function tooMany(most: number, noun: string): Failure {
  return failure(`There are more than ${plural(most, noun)}. Import the transcript in parts.`);
}

function exchangesOf(
  { messages, system }: Thread,
  notes: Notes,
  report: ToolCollector,
  counts: Record<"call" | "result", number>,
): Exchanges {
  const exchanges = new Exchanges();
  exchanges.add(entriesOf({ role: "system", content: system }, notes) ?? []);
  for (const { message, line } of messages) {
    const entries = isMessage(message) && entriesOf(message, notes);
    // Each result is held against the calls before it, so both are counted first.
    for (const { kind } of entries || []) {
      if ((kind === "call" || kind === "result") && ++counts[kind] > MOST_CALLS)
        throw new FormatError(tooMany(MOST_CALLS, kind));
    }
    if (!entries) {
      const role = isJsonObject(message) ? message.role : undefined;
      const why = typeof role === "string" ? `the unknown role '${clip(role, 40)}'` : "no role";
      report.warn(atLine(line(), `Skipped a message with ${why}.`));
    } else if (exchanges.add(entries).length > 0) {
      report.warn(atLine(line(), "Skipped a result that answers no call."));
    }
  }
  return exchanges;
}

function toolsIn(document: Document | undefined, report: ToolCollector): WorkspaceTool[] {
  const findings = new ToolCollector();
  if (document) findTools(document, findings);
  report.warn([...findings.skipped.map(describeSkipped), ...findings.warnings()]);
  return findings.tools;
}

import { canonicalJson, isJsonObject } from "../base/json/value.ts";
import { nameList } from "../base/name-list.ts";
import { clip, plural } from "../base/text.ts";
import { callsOf, type Message, withWholeReplies } from "../conversation/message.ts";
import { Pairing } from "../conversation/pairing.ts";
import { type Dialect, isMessage, type Notes, readMessage } from "../conversation/read.ts";
import { ToolCollector } from "../formats/catalog/collector.ts";
import { findTools } from "../formats/catalog/find-tools.ts";
import { atLine, type Failure, FormatError, failure } from "../formats/failure.ts";
import { describeSkipped } from "../formats/read-import.ts";
import type { Document } from "../formats/syntax/document.ts";
import type { WorkspaceTool } from "../workspace/schema.ts";
import { findThreads, type Thread } from "./find-messages.ts";

export type Transcript = { model?: string; tools: WorkspaceTool[]; messages: Message[] };
export type Transcripts = { ok: true; format: string; transcripts: Transcript[]; warnings: string[] };

const MOST_MESSAGES = 5_000;
const MOST_CALLS = 5_000;

const NO_MESSAGES =
  "No messages were found. Give a run file, a list of messages that each have a `role`, or a request body with `messages` or `input`.";

/** Reads another agent's conversations. It throws a `FormatError` for tools that are past the limits. */
export function readTranscripts(documents: readonly Document[]): Transcripts | Failure {
  const threads = findThreads(documents);
  if (threads.length === 0) return failure(NO_MESSAGES);
  if (threads.flatMap(({ messages }) => messages).length > MOST_MESSAGES)
    return tooMany(MOST_MESSAGES, "message");

  const report = new ToolCollector();
  const formats = new Set<Dialect>();
  const leftOut = new Set<string>();
  const notes: Notes = {
    dialect: (dialect) => formats.add(dialect),
    leftOut: (kind) => leftOut.add(clip(kind, 40)),
  };
  const catalogs = new Map<string, WorkspaceTool[]>();
  const transcripts = threads
    .map((thread): Transcript => {
      const messages = messagesOf(thread, notes, report);
      const key = canonicalJson(thread.tools?.value ?? null);
      const tools = catalogs.get(key) ?? toolsIn(thread.tools, report);
      catalogs.set(key, tools);
      return { model: thread.model?.slice(0, 300), tools, messages };
    })
    .filter(({ messages }) => messages.some(({ role }) => role === "user" || role === "assistant"));

  const all = transcripts.flatMap(({ messages }) => messages);
  const calls = all.flatMap(callsOf).length;
  if (calls > MOST_CALLS) return tooMany(MOST_CALLS, "call");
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

function tooMany(most: number, noun: string): Failure {
  return failure(`There are more than ${plural(most, noun)}. Import the transcript in parts.`);
}

function messagesOf({ messages, system }: Thread, notes: Notes, report: ToolCollector): Message[] {
  const pairing = new Pairing();
  const read = messages.flatMap(({ message, line }) => {
    const found = isMessage(message) && readMessage(message, notes);
    if (!found) {
      const role = isJsonObject(message) ? message.role : undefined;
      const why = typeof role === "string" ? `the unknown role '${clip(role, 40)}'` : "no role";
      report.warn(atLine(line(), `Skipped a message with ${why}.`));
    }
    // One message may hold any number of results.
    if (found && found.length > MOST_CALLS) throw new FormatError(tooMany(MOST_CALLS, "result"));
    return (found || []).filter((each) => {
      pairing.expect(callsOf(each));
      const isStray = each.role === "tool" && !pairing.callOf(each);
      if (isStray) report.warn(atLine(line(), "Skipped a result that answers no call."));
      return !isStray;
    });
  });
  return withWholeReplies([...(readMessage({ role: "system", content: system }, notes) ?? []), ...read]);
}

function toolsIn(document: Document | undefined, report: ToolCollector): WorkspaceTool[] {
  const findings = new ToolCollector();
  if (document) findTools(document, findings);
  report.warn([...findings.skipped.map(describeSkipped), ...findings.warnings()]);
  return findings.tools;
}

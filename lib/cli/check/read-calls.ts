import { describeProblems } from "../../base/describe-problems.ts";
import { asText, isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { nameList } from "../../base/name-list.ts";
import { clip, plural } from "../../base/text.ts";
import { callsOf, type Message } from "../../conversation/message.ts";
import { isMessage, readMessage } from "../../conversation/read.ts";
import { decode } from "../../formats/decode.ts";
import { atLine, type Failure, FormatError, failure, orThrow, refuse } from "../../formats/failure.ts";
import { readDocuments } from "../../formats/read-document.ts";
import type { Document, Path } from "../../formats/syntax/document.ts";
import { HISTORIES } from "../../logs/keys.ts";
import { type Call, type Context, contextSchema } from "../../validator/schema.ts";
import { callIn } from "./shapes.ts";

/** A message in the input, with its line and any context that was stated around it. A call on its own
 * counts as a reply, and is `given` as it was written. */
export type PlacedMessage = { message: Message; line: number; context?: Context; given?: Call };

type Calls = { ok: true; conversations: PlacedMessage[][]; warnings: string[] };

export const MOST_CALLS = 100_000;

const ENVELOPES = [
  ...["request", "body", "response", "choices", "candidates", "output", "message", "content", "parts"],
  ...["tool_calls", "toolCalls", "functionCalls", "function_calls", "calls"],
];

const EXAMPLE = 'A call looks like {"name": "read_file", "arguments": {"path": "a.txt"}}.';

/** Reads calls, alone or in a reply or a conversation. Whatever is no call is refused, since skipping it would pass it. */
export function readCalls(bytes: Uint8Array): Calls | Failure {
  try {
    const decoded = orThrow(decode(bytes));
    const { documents, warnings } = orThrow(readDocuments(decoded.text));
    const reader = new Reader();
    for (const document of documents) reader.visit(document.value, [], document);
    if (reader.calls === 0) return failure(`No tool calls were found. ${EXAMPLE}`);
    return {
      ok: true,
      conversations: reader.conversations,
      warnings: [...warnings, ...reader.warnings.values()],
    };
  } catch (error) {
    if (error instanceof FormatError) return error.toFailure();
    throw error;
  }
}

class Reader {
  readonly conversations: PlacedMessage[][] = [[]];
  /** Each with the line where it first applies. */
  readonly warnings = new Map<string, string>();
  calls = 0;

  visit(value: unknown, path: Path, document: Document, context?: Context): void {
    const line = () => document.lineOf(path);
    if (Array.isArray(value)) {
      const isHistory =
        path.length === 0 ? value.some(isUserMessage) : HISTORIES.includes(String(path.at(-1)));
      if (isHistory) this.conversations.push([]);
      for (const [index, item] of value.entries()) this.visit(item, [...path, index], document, context);
      return;
    }
    if (!isJsonObject(value))
      refuse(`${clip(JSON.stringify(value), 60)} is not a tool call. ${EXAMPLE}`, line());
    if (isFragment(value)) refuse("This is a piece of a streamed reply. Give the finished message.", line());
    const own = value.context == null ? context : { ...context, ...contextIn(value.context, line) };
    if (isMessageOrPart(value)) {
      const messages =
        readMessage(value) ?? refuse(`The role '${clip(String(value.role), 40)}' is not known.`, line());
      for (const message of messages) this.add({ message, line: line(), context: own });
      return;
    }
    const keys = [...HISTORIES, ...ENVELOPES].filter((key) => typeof value[key] === "object" && value[key]);
    const found = callIn(value);
    // A name with no arguments may be that of something that holds calls.
    if (found && (keys.length === 0 || "arguments" in found.call)) {
      if (found.isDefinition)
        refuse("This defines a tool, and calls none. The catalog comes first, then the calls.", line());
      if (found.ignored.length > 0)
        this.warn(`A call has no \`arguments\`. Ignored ${nameList(found.ignored, 6)}.`, line);
      const call = {
        id: found.id ?? "",
        name: found.call.name,
        arguments: asText(found.call.arguments ?? {}),
      };
      this.add({
        message: { role: "assistant", text: "", calls: [call] },
        line: line(),
        context: own,
        given: found.call,
      });
    } else if (keys.length === 0) refuse(whyNoCall(value), line());
    else for (const key of keys) this.visit(value[key], [...path, key], document, own);
  }

  private add(placed: PlacedMessage): void {
    this.calls += callsOf(placed.message).length;
    if (this.calls > MOST_CALLS)
      refuse(`There are more than ${plural(MOST_CALLS, "call")}. Check them in parts.`, placed.line);
    this.conversations.at(-1)?.push(placed);
  }

  private warn(message: string, line: () => number): void {
    if (!this.warnings.has(message)) this.warnings.set(message, atLine(line(), message));
  }
}

function isUserMessage(value: unknown): boolean {
  return isJsonObject(value) && value.role === "user";
}

/** A message, or a part of one that stands among calls without being one. */
function isMessageOrPart(value: JsonObject): boolean {
  if (typeof value.role === "string" || Array.isArray(value.parts)) return true;
  if (/^(?:(?:redacted_)?thinking|(?:output_)?text|tool[-_]result)$/.test(String(value.type))) return true;
  return ((value.type === undefined && typeof value.text === "string") || isMessage(value)) && !callIn(value);
}

function isFragment({ object, delta, type }: JsonObject): boolean {
  return object === "chat.completion.chunk" || delta !== undefined || type === "message_start";
}

function contextIn(value: unknown, line: () => number): Context {
  const stated = isJsonObject(value)
    ? Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null))
    : value;
  const { data, error } = contextSchema.strict().safeParse(stated);
  return data ?? refuse(`This context is not valid. ${describeProblems(error)}`, line());
}

function whyNoCall(value: JsonObject): string {
  if ("tools" in value || "workspace" in value)
    return "This holds tools, not calls. The catalog comes first, then the calls.";
  const keys = Object.keys(value);
  return `This object names no tool. ${keys.length > 0 ? `Its keys are ${nameList(keys, 6)}` : "It is empty"}. ${EXAMPLE}`;
}

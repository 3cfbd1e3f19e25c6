import { agentCatalog } from "../agent/catalog.ts";
import { parseExact, stringifyExact } from "../base/json/exact.ts";
import type { JsonObject } from "../base/json/value.ts";
import { type Message, systemIn, withWholeReplies } from "../conversation/message.ts";
import { chat } from "../dialects/chat/dialect.ts";
import type { Dialect } from "../dialects/dialect.ts";
import { dialectAt } from "../dialects/dialects.ts";
import type { ModelRequest } from "../events/model.ts";
import { joinRequest } from "../events/request-parts.ts";
import { promptFor } from "../models/prompt.ts";
import { definesServer, withoutCredentials } from "./credentials.ts";
import { CONFIG_KEY } from "./runs.ts";
import { keepSnapshot, snapshotText } from "./snapshots.ts";
import type { Database } from "./tables.ts";

// A request's snapshot is one line of JSON, followed by its HTTP body, if it has one, exactly as that was sent
// but for any credential in it.

/** Of an agent's request only the body is kept, since the prompt follows from that. */
export type ProxiedRequest = {
  /** The dialect's, which is Chat Completions unless given. */
  path?: string;
  /** The simulated model has none. */
  url?: string;
  /** How many of the body's messages are the agent's own. The others stand for `corrections`. */
  ownMessages: number;
  corrections: Message[];
  /** All the messages, where the upstream keeps the earlier ones. */
  recalled?: { input: JsonObject[] };
};

export const requestKey = (step: number): string => `request:${step}`;

/** Of a reply that the upstream keeps under this id. */
export const memoKey = (id: string): string => `reply:${JSON.stringify(id)}`;

/** `body` has no credentials. */
export function proxiedText(request: ProxiedRequest, body: string): string {
  const line = stringifyExact(request);
  return `${definesServer(line) ? withoutCredentials(line).text : line}\n${body}`;
}

function partsOf(stored: string): [line: string, body: string] {
  const [line = ""] = stored.split("\n", 1);
  return [line, stored.slice(line.length + 1)];
}

/** The agent's messages up to a proxied request, from the snapshot of its first step. */
export function historyIn(stored: string, dialect: Dialect): JsonObject[] {
  const [line, body] = partsOf(stored);
  return (parseExact(line) as ProxiedRequest).recalled?.input ?? dialect.historyOf(parseExact(body));
}

export function requestText({ messages, tools, http }: ModelRequest): string {
  const line = stringifyExact({ messages, tools, url: http?.url });
  if (!http) return line;
  const body = stringifyExact(http.body);
  return `${line}\n${withoutCredentials(http.text && spells(http.text, body) ? http.text : body).text}`;
}

/** The `text` of an imported request may be anything. */
function spells(text: string, json: string): boolean {
  try {
    return stringifyExact(parseExact(text)) === json;
  } catch {
    return false;
  }
}

export function keepRequest(db: Database, runId: string, step: number, request: ModelRequest): Promise<void> {
  return keepSnapshot(db, { runId, key: requestKey(step), text: requestText(request) });
}

export function readRequest(db: Database, runId: string, step: number): Promise<ModelRequest | undefined> {
  return requestIn((key) => snapshotText(db, runId, key), step);
}

/** A step's request, from the snapshots of its run. */
export async function requestIn(
  snapshot: (key: string) => Promise<string | undefined>,
  step: number,
): Promise<ModelRequest | undefined> {
  const stored = await snapshot(requestKey(step));
  if (!stored) return undefined;
  const [line, text] = partsOf(stored);
  const { url, ...kept } = parseExact(line);
  const body = text && parseExact(text);
  const http = url && { http: { url, body, ...(stringifyExact(body) !== text && { text }) } };
  if (kept.tools) return { ...kept, ...http };

  // Version 0.1.0 kept the body within the line, and the tools in a snapshot of their own.
  const other = await snapshot(kept.messages ? `tools:${step}` : CONFIG_KEY);
  if (!other) return undefined;
  return kept.messages ? joinRequest(kept, parseExact(other)) : { ...promptOf(kept, body, other), ...http };
}

function promptOf(
  { path = "", ownMessages, corrections, recalled }: ProxiedRequest,
  body: JsonObject,
  config: string,
): ModelRequest {
  const dialect = dialectAt(path) ?? chat;
  const asked = dialect.read(body, recalled?.input ?? dialect.historyOf(body).slice(0, ownMessages));
  const { toolbox, conversationOf } = agentCatalog(parseExact(config), asked.tools);
  const { messages } = conversationOf(asked.messages);
  return promptFor({
    system: systemIn(messages),
    messages: [...withWholeReplies(messages), ...corrections],
    tools: toolbox.offered,
  });
}

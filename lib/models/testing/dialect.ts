import type { IncomingHttpHeaders } from "node:http";
import type * as z from "zod";

/** To a custom tool of Responses, `arguments` is the free text. */
export type ScriptedCall = { id?: string; name: string; namespace?: string; arguments?: string | object };

/** What a scripted server does with one request. */
export type ScriptedReply = {
  text?: string;
  reasoning?: string;
  calls?: ScriptedCall[];
  /** Further reasoning, between the first call and the rest. Chat Completions has none. */
  laterReasoning?: string;
  /** A query for the provider's own web search, which runs before the text. */
  search?: string;
  /** The deferred tools that the provider's own tool search finds before the text. */
  loads?: string[];
  /** Anthropic pauses the turn before `search` has its result, which opens the next reply. */
  paused?: boolean;
  /** Finishes as if the output token limit were reached. */
  truncated?: boolean;
  /** Events to send as they are, in place of the above. A string is an event's data, or a comment if it opens with `:`. */
  chunks?: unknown[];
  /** Leaves out the finish: `hang` stays silent, `cut` drops the connection, `early` closes it cleanly, and `error` sends `message` as an event. */
  end?: "hang" | "cut" | "early" | "error";
  /** The pause before each event. */
  delayMs?: number;
  /** An error status, sent with `message` in the provider's error format. */
  status?: number;
  message?: string;
  /** The whole body, in place of a stream. An object is sent as JSON. */
  body?: string | object;
  headers?: Record<string, string>;
};

export type Said = Pick<ScriptedReply, "laterReasoning" | "search" | "loads" | "paused"> & {
  /** Counts the server's replies. */
  turn: number;
  text: string;
  reasoning: string;
  calls: { id: string; name: string; namespace?: string; arguments: string }[];
  truncated: boolean;
};

/** A piece of the conversation as the model gets it, in any dialect. */
export type Heard =
  | { type: "user" | "assistant"; text: string }
  | { type: "call"; id: string; name: string; text: string }
  | { type: "result"; id: string; text: string };

/** Answers a request that is not for a reply. It gets the groups of its pattern. */
export type Route = (
  request: { body: unknown; headers: IncomingHttpHeaders; query: URLSearchParams },
  ...groups: string[]
) => object;

/** One provider's wire format. */
export type Dialect = {
  basePath: string;
  /** The path of a model request, below `basePath`. */
  path: RegExp;
  keyIn(headers: IncomingHttpHeaders): unknown;
  wrongKey: { status: number; message: string };
  errorBody(status: number, message: string): object;
  modelList(models: string[], query: URLSearchParams): object;
  /** Throws what the real provider would answer with 400. */
  check(body: unknown, path: string, headers: IncomingHttpHeaders): void;
  /** The conversation of a request that passed `check`, with the part that the server keeps. */
  heard?(body: unknown): Heard[];
  /** By a pattern for the method and the path, such as `GET /files/(\w+)`. */
  routes?: Record<string, Route>;
  content(said: Said, body: unknown): unknown[];
  /** The reply to a request that asks for no stream. Without it, every reply is streamed. */
  whole?(said: Said, body: unknown): object;
  /** `sent` counts the events before these. */
  finish(said: Said, body: unknown, sent: number): unknown[];
  /** An error in the middle of a stream, if it differs from `errorBody`. */
  errorEvent?(message: string, sent: number): object;
};

export const USAGE = { input: 11, output: 7 };

export function demand(condition: unknown, refusal: string, status = 400): asserts condition {
  if (!condition) throw Object.assign(new Error(refusal), { status });
}

export function textOf(content: string | object[] | null | undefined): string {
  if (typeof content === "string") return content;
  return (content ?? []).map((part) => ("text" in part ? part.text : "")).join("");
}

export function parse<Schema extends z.ZodType>(schema: Schema, body: unknown): z.infer<Schema> {
  const { data, error } = schema.safeParse(body);
  demand(!error, `${error?.issues[0]?.path.join(".")}: ${error?.issues[0]?.message}`);
  return data as z.infer<Schema>;
}

export function isJsonObjectText(text: string): boolean {
  try {
    return Object.prototype.toString.call(JSON.parse(text)) === "[object Object]";
  } catch {
    return false;
  }
}

export function areUnique(items: unknown[]): boolean {
  return new Set(items).size === items.length;
}

/** Text in small pieces, as tokens would come, and in fewer when it is long. */
export function pieces(text: string): string[] {
  const size = Math.max(5, Math.ceil(text.length / 200));
  return text.match(new RegExp(`[^]{1,${size}}`, "gu")) ?? [];
}

/** Anthropic and OpenAI refuse a whole request for one tool with such a schema. */
export function demandPlainRoot(schema: object = {}): void {
  demand(
    !["oneOf", "anyOf", "allOf"].some((keyword) => keyword in schema),
    "A tool's schema does not support oneOf, allOf, or anyOf at the top level",
  );
}

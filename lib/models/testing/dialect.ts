import type { IncomingHttpHeaders } from "node:http";
import type * as z from "zod";

export type ScriptedCall = { id?: string; name: string; arguments?: string | object };

/** What a scripted server does with one request. */
export type ScriptedReply = {
  text?: string;
  reasoning?: string;
  calls?: ScriptedCall[];
  /** A further thinking block of Anthropic's, between the first call and the rest. */
  laterReasoning?: string;
  /** Finishes as if the output token limit were reached. */
  truncated?: boolean;
  /** Events to send as they are, in place of the above. A string is an event's data, or a comment if it opens with `:`. */
  chunks?: unknown[];
  /** Leaves out the finish: `hang` stays silent, `cut` drops the connection, `early` closes it cleanly. */
  end?: "hang" | "cut" | "early";
  /** The pause before each event. */
  delayMs?: number;
  /** An error status, sent with `message` in the provider's error format. */
  status?: number;
  message?: string;
  /** The whole body, in place of a stream. An object is sent as JSON. */
  body?: string | object;
  headers?: Record<string, string>;
};

export type Said = {
  text: string;
  reasoning: string;
  laterReasoning?: string;
  calls: { id: string; name: string; arguments: string }[];
  truncated: boolean;
};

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
  check(body: unknown, path: string): void;
  content(said: Said, body: unknown): unknown[];
  /** The reply to a request that asks for no stream. Without it, every reply is streamed. */
  whole?(said: Said, body: unknown): object;
  finish(said: Said): unknown[];
};

export const USAGE = { input: 11, output: 7 };

export function demand(condition: unknown, refusal: string): asserts condition {
  if (!condition) throw new Error(refusal);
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

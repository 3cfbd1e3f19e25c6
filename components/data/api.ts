// Only types come from the contract, so that neither Zod nor a schema reaches the pages' bundles.

import type * as z from "zod";
import { messageIn } from "@/lib/base/json/error-message.ts";
import { parseExact, stringifyExact } from "@/lib/base/json/exact.ts";
import { parseJson, valueAt } from "@/lib/base/json/value.ts";
import { clip } from "@/lib/base/text.ts";
import type { AnyOperation } from "@/lib/contract/operations/index.ts";
import type { Counter } from "@/lib/contract/operations/operation.ts";

export class RequestError extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** Missing when the server did not answer. */
    readonly status?: number,
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof RequestError && error.code === code;
}

type Method = AnyOperation["method"];

/** The paths of a method's operations, or of those among them that have the given members. */
type PathOf<M, Having = unknown> = Extract<AnyOperation, { method: M } & Having>["path"];

/** An operation's schema for one part, or `undefined` if it has no such part. */
type SchemaOf<M, P, Part extends string> =
  Extract<AnyOperation, { method: M; path: P }> extends Record<Part, infer Schema> ? Schema : undefined;

type Accepted<Schema> = Schema extends z.ZodType
  ? z.input<Schema>
  : Schema extends "file"
    ? ArrayBuffer
    : undefined;

export type QueryOf<M, P extends PathOf<M>> = Accepted<SchemaOf<M, P, "query">>;
export type BodyOf<M, P extends PathOf<M>> = Accepted<SchemaOf<M, P, "body">>;

type ParamNames<P> = P extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamNames<Rest> : never;

type Params<P> = [ParamNames<P>] extends [never]
  ? undefined
  : { [Name in ParamNames<P>]: Name extends Counter ? number : string };

/** `{ [Key]: Value }`, where the key may be left out if the value has nothing that is required. */
type Member<Key extends string, Value> = undefined extends Value
  ? { [K in Key]?: Value }
  : Record<never, never> extends Value
    ? { [K in Key]?: Value }
    : { [K in Key]: Value };

type UrlInput<M, P> = Member<"params", Params<P>> & Member<"query", Accepted<SchemaOf<M, P, "query">>>;

type RequestInput<M, P> = UrlInput<M, P> &
  Member<"body", Accepted<SchemaOf<M, P, "body">>> &
  Pick<UntypedInput, "signal" | "headers">;

/** An argument that may be left out if it has nothing that is required. */
type LastArgument<Value> = Record<never, never> extends Value ? [input?: Value] : [input: Value];

type UntypedInput = {
  params?: Record<string, string | number>;
  query?: Record<string, unknown>;
  body?: unknown;
  signal?: AbortSignal;
  headers?: Record<string, string>;
};

/** The address of an operation, for what `api` cannot do: a download, an `EventSource` or a beacon. */
export function apiUrl<M extends Method, P extends PathOf<M>>(
  method: M,
  path: P,
  ...input: LastArgument<UrlInput<M, P>>
): string;
export function apiUrl(_method: Method, path: string, input: UntypedInput = {}): string {
  return encodeUrl(path, input);
}

/**
 * Calls an operation of lib/contract, such as `api("GET", "/api/runs/{id}", { params: { id } })`. It rejects with
 * a `RequestError` whose message can be shown as it is.
 */
export function api<M extends Method, P extends PathOf<M, { reply: unknown }>>(
  method: M,
  path: P,
  ...input: LastArgument<RequestInput<M, P>>
): Promise<z.output<SchemaOf<M, P, "reply">>>;
export async function api(method: Method, path: string, input: UntypedInput = {}): Promise<unknown> {
  const { body, signal, headers } = input;
  const response = await fetch(encodeUrl(path, input), {
    method,
    signal,
    ...encodeBody(body, headers),
  }).catch((error: unknown) => {
    if (signal?.aborted) throw error;
    throw new RequestError(
      "offline",
      "The Toolgate server does not answer. Check that it is running, and try again.",
    );
  });
  if (response.ok) return parseExact(await response.text());
  const text = await response.text().catch(() => "");
  throw refusalOf(response.status, text, response.headers.has("www-authenticate"));
}

/** The error in a reply that is no success. If it asks for a sign-in, the page goes there. */
export function refusalOf(status: number, text: string, hasChallenge: boolean): RequestError {
  // The proxy passes on an upstream's 401, but never its header that asks for a sign-in.
  if (status === 401 && hasChallenge) goToSignIn();
  return errorIn(status, text);
}

/** Loads a whole new page, so that nothing that was loaded stays in memory. */
export function goToSignIn(): void {
  if (location.pathname !== "/sign-in")
    location.replace(`/sign-in?next=${encodeURIComponent(location.pathname + location.search)}`);
}

/** Toolgate answers `{ error: { code, message } }`. An upstream or a gateway may answer anything. */
function errorIn(status: number, text: string): RequestError {
  const body = parseJson(text);
  const code = valueAt(body, ["error", "code"]);
  // A gateway's HTML page adds nothing to the status.
  const said = messageIn(body) ?? (text.trimStart().startsWith("<") ? "" : clip(text, 400));
  // A form knows nothing of the list of edits in which its values were sent.
  const message = said.replace(/(^|; )edits\[\d+\]\./g, "$1").trim();
  return new RequestError(
    typeof code === "string" ? code : "internal",
    message || `The server answered with status ${status}.`,
    status,
  );
}

function encodeUrl(path: string, { params = {}, query = {} }: UntypedInput): string {
  const filled = path.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(params[name] ?? ""));
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length > 0 ? `${filled}?${search}` : filled;
}

function encodeBody(body: unknown, headers?: Record<string, string>): RequestInit {
  if (body === undefined || body instanceof ArrayBuffer) return { body, headers };
  return { headers: { ...headers, "content-type": "application/json" }, body: stringifyExact(body) };
}

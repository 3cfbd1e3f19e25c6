import type * as z from "zod";
import { describeProblems } from "../base/describe-problems.ts";
import { parseExact } from "../base/json/exact.ts";
import { findExcess } from "../base/json/measure.ts";
import { LIMITS } from "../base/limits.ts";
import { bytesToText } from "../formats/decode.ts";
import { ApiError } from "./errors.ts";

/** Room for the envelope around a schema or arguments that are nested to the limit. */
const ENVELOPE_DEPTH = 6;

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw new ApiError("invalid-request", describeProblems(parsed.error));
  return parsed.data;
}

export function readQuery<Schema extends z.ZodType>(request: Request, schema: Schema): z.output<Schema> {
  return parseInput(schema, Object.fromEntries(new URL(request.url).searchParams));
}

/** Reads a JSON body. A route that only judges a call takes `anyDepth`, to answer deep arguments with a verdict. */
export function parseJsonBody<Schema extends z.ZodType>(
  bytes: Uint8Array,
  schema: Schema,
  options?: { anyDepth?: boolean },
): z.output<Schema> {
  const decoded = bytesToText(bytes);
  if (!decoded.ok) throw new ApiError("invalid-json", "The body is not valid UTF-8. Send it as UTF-8.");
  return parseJsonText(decoded.text, schema, options);
}

export function parseJsonText<Schema extends z.ZodType>(
  text: string,
  schema: Schema,
  { anyDepth = false } = {},
): z.output<Schema> {
  let body: unknown;
  try {
    body = parseExact(text || "{}");
  } catch (error) {
    if (error instanceof RangeError) throw TOO_DEEP;
    // The parser's own message quotes the body, which may hold a key.
    throw new ApiError("invalid-json", "The body is not valid JSON.");
  }
  const excess = !anyDepth && findExcess(body, Number.POSITIVE_INFINITY, LIMITS.nesting + ENVELOPE_DEPTH);
  if (excess === "too-deep") throw TOO_DEEP;
  if (excess) throw new ApiError("invalid-request", "The body holds a number too large to store.");
  return parseInput(schema, body);
}

const TOO_DEEP = new ApiError(
  "invalid-request",
  `The body is nested more than ${LIMITS.nesting} levels deep.`,
);
export const TOO_LARGE = new ApiError("too-large", "A request may be at most 20 MB.");

export async function readBytes(request: Request): Promise<Uint8Array> {
  const body = await bodyOf(request.body, request.headers.get("content-length"));
  if (Buffer.isBuffer(body)) return body;
  throw TOO_LARGE;
}

/** A request's bytes, or past the limit a stream of them all. */
export async function bodyOf(
  body: AsyncIterable<Uint8Array> | null,
  length?: string | null,
): Promise<Buffer | AsyncIterable<Uint8Array>> {
  if (!body) return Buffer.alloc(0);
  return Number(length) > LIMITS.requestBytes ? body : readUpToLimit(body);
}

export async function readUpToLimit(
  source: AsyncIterable<Uint8Array>,
  limit: number = LIMITS.requestBytes,
): Promise<Buffer | AsyncIterable<Uint8Array>> {
  const iterator = source[Symbol.asyncIterator]();
  const chunks: Uint8Array[] = [];
  for (let size = 0; size <= limit; ) {
    const { done, value } = await iterator.next();
    if (done) return Buffer.concat(chunks);
    chunks.push(value);
    size += value.length;
  }
  return (async function* () {
    yield* chunks.splice(0);
    yield* { [Symbol.asyncIterator]: () => iterator };
  })();
}

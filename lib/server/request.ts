import type * as z from "zod";
import { describeProblems } from "../base/describe-problems.ts";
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
export async function readJson<Schema extends z.ZodType>(
  request: Request,
  schema: Schema,
  { anyDepth = false } = {},
): Promise<z.output<Schema>> {
  const decoded = bytesToText(await readBytes(request));
  if (!decoded.ok) throw new ApiError("invalid-json", "The body is not valid UTF-8. Send it as UTF-8.");
  let body: unknown;
  try {
    body = JSON.parse(decoded.text || "{}");
  } catch {
    // The parser's own message quotes the body, which may hold a key.
    throw new ApiError("invalid-json", "The body is not valid JSON.");
  }
  const excess = !anyDepth && findExcess(body, Number.POSITIVE_INFINITY, LIMITS.nesting + ENVELOPE_DEPTH);
  if (excess === "too-deep") {
    throw new ApiError("invalid-request", `The body is nested more than ${LIMITS.nesting} levels deep.`);
  }
  if (excess) throw new ApiError("invalid-request", "The body holds a number too large to store.");
  return parseInput(schema, body);
}

export async function readBytes(request: Request): Promise<Uint8Array> {
  const tooLarge = () => new ApiError("too-large", "A request may be at most 20 MB.");
  if (Number(request.headers.get("content-length")) > LIMITS.requestBytes) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = request.body?.getReader();
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    size += read.value.length;
    if (size > LIMITS.requestBytes) throw tooLarge();
    chunks.push(read.value);
  }
  return Buffer.concat(chunks);
}

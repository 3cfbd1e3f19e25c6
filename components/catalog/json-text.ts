import { parseExact, stringifyExact } from "@/lib/base/json/exact.ts";
import { readLoose } from "@/lib/base/json/loose.ts";
import { isJsonObject, type JsonObject } from "@/lib/base/json/value.ts";

export type Parsed<Value> = { ok: true; value: Value | undefined } | { ok: false; error: string };

export function jsonText(value: unknown): string {
  return stringifyExact(value, 2) ?? "";
}

/** Reads typed JSON. Blank text is no value. */
export function parseJson(text: string): Parsed<unknown> {
  if (text.trim() === "") return { ok: true, value: undefined };
  try {
    const value = parseExact(text);
    // The lenient reader knows the limit on nesting, past which the server refuses it.
    const read = readLoose(text);
    return !read.ok && read.reason === "too-deep"
      ? { ok: false, error: `Not usable: ${read.message}` }
      : { ok: true, value };
  } catch (error) {
    return {
      ok: false,
      error: `Not valid JSON: ${(error as Error).message.replace(/ in JSON at position \d+/, "")}`,
    };
  }
}

export function parseJsonObject(text: string): Parsed<JsonObject> {
  const parsed = parseJson(text);
  if (!parsed.ok) return parsed;
  const { value } = parsed;
  return value === undefined || isJsonObject(value)
    ? { ok: true, value }
    : { ok: false, error: "Write a JSON object, in braces." };
}

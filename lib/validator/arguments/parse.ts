import { parseExact } from "../../base/json/exact.ts";
import { type LooseFailure, readLoose, SLIPS } from "../../base/json/loose.ts";
import { byteLength, type Excess, findExcess } from "../../base/json/measure.ts";
import { looksRounded, mayHoldExactNumber } from "../../base/json/numbers.ts";
import { canonicalJson, isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import type { Repair } from "../schema.ts";
import { describeValue } from "./describe.ts";

export type ParsedArguments = {
  ok: true;
  value: JsonObject;
  repairs: Repair[];
  /** The JSON text that the value was read from, which still has each number as it was written. */
  source?: string;
  /** The value surely holds no `ExactNumber`. */
  isPlain?: boolean;
};

type UnreadableArguments = {
  ok: false;
  code: "malformed-arguments" | "truncated-arguments" | "oversized-arguments";
  message: string;
};

type ParseResult = ParsedArguments | UnreadableArguments;

const EXCESSES: Record<Excess, UnreadableArguments> = {
  "too-large": oversized("the arguments are larger than 1 MB"),
  "too-deep": oversized(`the arguments are nested more than ${LIMITS.nesting} levels deep`),
  "not-json": malformed("the arguments hold a value that is not JSON"),
};

/** Turns what a model sent into an object. Valid JSON is read strictly, and only then anything else. */
export function parseArguments(input: unknown, mayRepair: boolean): ParseResult {
  if (typeof input === "string") return parseText(input, mayRepair, []);
  return asObject(input ?? {}, []);
}

function parseText(text: string, mayRepair: boolean, repairs: Repair[]): ParseResult {
  // No code unit takes more than three bytes, so most text need not be measured.
  const mayBeLarge = 3 * text.length > LIMITS.argumentBytes;
  if (mayBeLarge && byteLength(text, LIMITS.argumentBytes) > LIMITS.argumentBytes)
    return EXCESSES["too-large"];
  if (text.trim() === "") return { ok: true, value: {}, repairs };
  const isPlain = !mayHoldExactNumber(text);
  let value: unknown;
  try {
    value = isPlain ? JSON.parse(text) : parseExact(text);
  } catch {
    return parseSlips(text, mayRepair, repairs);
  }
  if (mayRepair && value === null) return asObject({}, [...repairs, syntax("Read null as no arguments")]);
  if (mayRepair && typeof value === "string" && value.trimStart().startsWith("{")) {
    const message = "Decoded arguments that were encoded as a string twice";
    return parseText(value, mayRepair, [...repairs, { kind: "decoded", path: "", message }]);
  }
  // Each level takes two brackets, so short text cannot be too deep.
  if (
    isPlain &&
    isJsonObject(value) &&
    (text.length <= 2 * LIMITS.nesting || !findExcess(value, Number.POSITIVE_INFINITY))
  )
    return { ok: true, value, repairs, source: text, isPlain };
  return asObject(value, repairs, text);
}

function parseSlips(text: string, mayRepair: boolean, earlier: Repair[]): ParseResult {
  const fenced = /^```[\w-]*\s([\s\S]*)```$/.exec(text.trim())?.[1];
  const source = fenced ?? text;
  const first = readLoose(source);
  if (!first.ok) return unreadable(first, source);
  if (!mayRepair) return malformed("the arguments are not valid JSON");

  const slips = [...first.slips].map((slip): string => SLIPS[slip]);
  if (fenced !== undefined) slips.unshift("Removed a Markdown code fence");
  const rest = readRest(source, first.end, canonicalJson(first.value));
  if (!Array.isArray(rest)) return rest;
  if (slips.length + rest.length === 0) slips.push("Removed white space that JSON does not allow");
  return asObject(first.value, [...earlier, ...[...slips, ...rest].map(syntax)], source);
}

/** Reads what follows the value. Only identical copies of it and spare closing brackets are allowed. */
function readRest(source: string, from: number, expected: string): string[] | UnreadableArguments {
  const slips = new Set<string>();
  for (let at = from; at < source.length; ) {
    const char = source.charAt(at);
    if (char === "{") {
      const copy = readLoose(source, at);
      if (!copy.ok) return unreadable(copy, source);
      if (canonicalJson(copy.value) !== expected) {
        return malformed("the arguments hold several different objects; send one call for each");
      }
      slips.add("Collapsed identical objects that were sent back to back");
      at = copy.end;
      continue;
    }
    if (char === "}" || char === "]") slips.add("Removed a spare closing bracket");
    else if (char.trim() !== "") return notJson("unexpected text after the object", source, at);
    at++;
  }
  return [...slips];
}

function asObject(value: unknown, repairs: Repair[], source?: string): ParseResult {
  // Text has been measured already; only its depth is left to check.
  const excess = findExcess(value, source === undefined ? LIMITS.argumentBytes : Number.POSITIVE_INFINITY);
  if (excess) return EXCESSES[excess];
  if (!isJsonObject(value))
    return malformed(`expected a JSON object of arguments, got ${describeValue(value)}`);
  const rounded = source === undefined ? roundedIn(value) : undefined;
  if (rounded === undefined) return { ok: true, value, repairs, source };
  return malformed(`${rounded} may have lost digits before it was checked; pass the arguments as JSON text`);
}

/** A caller's own `JSON.parse` may have rounded a long id, and the digits cannot be had back. */
function roundedIn(value: unknown): number | undefined {
  if (typeof value === "number") return looksRounded(value) ? value : undefined;
  if (!Array.isArray(value) && !isJsonObject(value)) return undefined;
  return Object.values(value).reduce<number | undefined>(
    (found, member) => found ?? roundedIn(member),
    undefined,
  );
}

function unreadable({ reason, message, at }: LooseFailure, source: string): UnreadableArguments {
  if (reason === "too-deep") return EXCESSES["too-deep"];
  if (reason === "malformed") return notJson(message, source, at);
  return { ok: false, code: "truncated-arguments", message: `the JSON is cut off: ${message}` };
}

function notJson(cause: string, source: string, at: number): UnreadableArguments {
  const near = JSON.stringify(source.slice(at, at + 20));
  return malformed(`the arguments are not valid JSON: ${cause}, at character ${at + 1} (${near})`);
}

function oversized(message: string): UnreadableArguments {
  return { ok: false, code: "oversized-arguments", message };
}

function malformed(message: string): UnreadableArguments {
  return { ok: false, code: "malformed-arguments", message };
}

function syntax(message: string): Repair {
  return { kind: "syntax", path: "", message };
}

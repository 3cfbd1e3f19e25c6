import { stringifyExact } from "../../base/json/exact.ts";
import { isJsonNumber } from "../../base/json/numbers.ts";
import { isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { compileSchemaPattern } from "../../base/regex/schema-pattern.ts";
import { clip, plural } from "../../base/text.ts";
import { FORMATS } from "./formats.ts";

export function showJson(value: unknown): string {
  return clip(stringifyExact(value) ?? "nothing", 80);
}

/** A value with its type, as feedback quotes it: `string "several"`. */
export function describeValue(value: unknown): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return `an array of ${plural(value.length, "item")}`;
  if (isJsonNumber(value)) return `number ${showJson(value)}`;
  return isJsonObject(value) ? "an object" : `${typeof value} ${showJson(value)}`;
}

const MOST_CHOICES = 30;

export function describeChoices(values: readonly unknown[]): string {
  const more = values.length > MOST_CHOICES ? `, ... and ${values.length - MOST_CHOICES} more` : "";
  return `${values.length === 1 ? "" : "one of "}${values.slice(0, MOST_CHOICES).map(showJson).join(", ")}${more}`;
}

/** What a schema asks for, in a few words, when that can be said simply. */
export function describeSchema(schema: unknown): string | undefined {
  if (!isJsonObject(schema)) return undefined;
  if (Array.isArray(schema.enum)) return describeChoices(schema.enum);
  return [schema.type ?? []].flat().join(" or ") || undefined;
}

const LONGEST_SHOWN_PATTERN = 60;
/** Enough for any sensible pattern on an example. */
const MOST_EXAMPLE_STEPS = 100_000;

/** The text that a schema's `pattern` or `format` asks for. A long pattern helps no model, so it is put in words. */
export function describeText({ pattern, format, description }: JsonObject, failed: string): string {
  const source = typeof pattern === "string" ? pattern : "";
  if (failed === "pattern" && source.length <= LONGEST_SHOWN_PATTERN) return `text that matches ${source}`;
  const fits = matcherOf(source);
  const fitting = [...new Set(FORMATS.values())].filter(({ example }) => fits(example));
  const known = FORMATS.get(format) ?? (fitting.length === 1 && !fits("abc") ? fitting[0] : undefined);
  if (known && fitting.includes(known)) return `${known.noun} such as ${known.example}`;
  if (known && failed === "format") return known.noun;
  const about = typeof description === "string" ? ` (${clip(description, 120)})` : "";
  return `${known?.noun ?? "text"} that matches the parameter's pattern${about}`;
}

function matcherOf(source: string): (text: string) => boolean {
  const pattern = compileSchemaPattern(source);
  let steps = 0;
  return (text) => {
    try {
      const meter = (more: number) => {
        steps += more;
        if (steps > MOST_EXAMPLE_STEPS) throw new RangeError();
      };
      return pattern?.(text, meter) ?? true;
    } catch {
      return false;
    }
  };
}

import { isJsonObject } from "../../base/json/value.ts";
import { clip, plural } from "../../base/text.ts";

export function showJson(value: unknown): string {
  return clip(JSON.stringify(value) ?? "nothing", 80);
}

/** A value with its type, as feedback quotes it: `string "several"`. */
export function describeValue(value: unknown): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return `an array of ${plural(value.length, "item")}`;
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

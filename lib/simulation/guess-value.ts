import type { JsonObject } from "../base/json/value.ts";
import { listOr } from "../base/json/value.ts";
import { FORMATS } from "../validator/arguments/formats.ts";
import { sampleOf } from "./pattern-sample.ts";
import { type Role, roleOf } from "./roles.ts";
import { choicesOf, numberOr, type Parameter, suits, typeOf } from "./schema.ts";

const BY_FORMAT = new Map([
  ["uuid", "00000000-0000-4000-8000-000000000000"],
  ["date-time", "2025-01-01T12:00:00Z"],
  ["json", "{}"],
]);

const BY_ROLE: Partial<Record<Role, string>> = {
  url: "https://example.com",
  email: "someone@example.com",
  timezone: "UTC",
  path: ".",
  date: "2025-01-01",
  time: "12:00",
  expression: "1 + 1",
  id: "1",
};

const MOST_PADDING = 1_000;

/** The value that a schema itself puts forward. */
export function suggestedValue(schema: JsonObject): unknown {
  const choices = choicesOf(schema);
  return [schema.default, ...listOr(schema.examples), ...(choices.length === 1 ? choices : [])].find(
    (value) => value !== undefined && suits(value, schema),
  );
}

/** A made-up value for a scalar parameter on which the request is silent. */
export function guessValue(parameter: Parameter): unknown {
  const { schema } = parameter;
  const known = suggestedValue(schema) ?? choicesOf(schema)[0];
  if (known !== undefined) return known;
  if (schema.type === "null") return null;
  if (typeOf(schema) === "boolean") return false;
  const sample =
    typeOf(schema) === "string" && typeof schema.pattern === "string" && sampleOf(schema.pattern);
  if (sample) return withinBounds(sample, schema);
  const role = roleOf(parameter);
  const guess = role === "number" ? 1 : guessText(role, schema.format);
  return withinBounds(guess, schema);
}

/** The address that a model makes up for a person: `nadia.moreau@example.com` for Nadia Moreau. */
export function addressFor(name: string): string {
  const words = name
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return `${words?.join(".") ?? "someone"}@example.com`;
}

function guessText(role: Role, formatName: unknown): string {
  const text = BY_FORMAT.get(String(formatName)) ?? BY_ROLE[role] ?? "example";
  const format = FORMATS.get(formatName);
  return !format || format.accepts(text) ? text : format.example;
}

/** The nearest value that keeps to the schema's limits on size. */
export function withinBounds(value: unknown, schema: JsonObject): unknown {
  if (Array.isArray(value)) return value.slice(0, numberOr(schema.maxItems, Infinity));
  if (typeof value === "string") {
    const shortest = Math.min(numberOr(schema.minLength, 0), MOST_PADDING);
    return value.padEnd(shortest, "x").slice(0, numberOr(schema.maxLength, Infinity));
  }
  if (typeof value !== "number") return value;
  const step = numberOr(schema.multipleOf, 0) || (typeOf(schema) === "integer" ? 1 : 0);
  const margin = step || 0.01;
  const least = numberOr(schema.minimum, numberOr(schema.exclusiveMinimum, -Infinity) + margin);
  const most = numberOr(schema.maximum, numberOr(schema.exclusiveMaximum, Infinity) - margin);
  const bounded = Math.min(Math.max(value, least), most);
  if (!step) return bounded;
  const rounded = Math.ceil(bounded / step) * step;
  return rounded > most ? rounded - step : rounded;
}

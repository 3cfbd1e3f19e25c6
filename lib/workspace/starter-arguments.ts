import { isJsonObject, type JsonObject, listOr, objectOr } from "../base/json/value.ts";

/** By a parameter's format or name. */
const SAMPLE_TEXTS: [RegExp, string][] = [
  [/ur[li]\b/i, "https://example.com"],
  [/mail\b/i, "someone@example.com"],
  [/^uuid/, "00000000-0000-4000-8000-000000000000"],
  [/^date-time/, "2025-01-01T12:00:00Z"],
  [/date\b/i, "2025-01-01"],
  [/expression/i, "2 + 3"],
  [/id$/i, "1"],
];

/** Arguments for trying a tool out, where no user is at hand to fill them in. */
export function sampleArguments(parameters: JsonObject = {}): JsonObject {
  const textFor = (label: string) => SAMPLE_TEXTS.find(([pattern]) => pattern.test(label))?.[1] ?? "sample";
  return objectOr(starterFor(parameters, textFor));
}

/** A value to edit: the required properties, each with the schema's own example or an empty value. */
export function starterFor(schema: unknown, textFor = (_label: string) => "", key = ""): unknown {
  if (!isJsonObject(schema)) return null;
  const listed = [schema.examples, schema.enum].filter(Array.isArray).flat();
  const example = [schema.const, schema.default, ...listed].find((value) => value !== undefined);
  if (example !== undefined) return example;
  switch ([schema.type].flat()[0]) {
    case "string":
      return textFor(`${schema.format ?? ""} ${key}`.trim());
    case "number":
    case "integer":
      return (
        schema.minimum ?? (typeof schema.exclusiveMinimum === "number" ? schema.exclusiveMinimum + 1 : 0)
      );
    case "boolean":
      return false;
    case "array":
      return [];
    default:
      return Object.fromEntries(
        listOr(schema.required)
          .map(String)
          .map((name) => [name, starterFor(objectOr(schema.properties)[name], textFor, name)]),
      );
  }
}

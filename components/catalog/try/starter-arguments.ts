import { isJsonObject } from "@/lib/base/json/value.ts";
import { propertiesOf, requiredOf } from "../parameters/schema-edits.ts";

/** A value to edit: the required properties, each with the schema's own example or an empty value. */
export function starterFor(schema: unknown): unknown {
  if (!isJsonObject(schema)) return null;
  const listed = [schema.examples, schema.enum].filter(Array.isArray).flat();
  const example = [schema.const, schema.default, ...listed].find((value) => value !== undefined);
  if (example !== undefined) return example;
  switch ([schema.type].flat()[0]) {
    case "string":
      return "";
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
        requiredOf(schema).map((name) => [name, starterFor(propertiesOf(schema)[String(name)])]),
      );
  }
}

import { parseExact, stringifyExact } from "@/lib/base/json/exact.ts";
import { isJsonObject, type JsonObject } from "@/lib/base/json/value.ts";

/** Each of these changes one thing in a schema, and leaves every other keyword, and their order, alone. */

export const TYPES = ["string", "number", "integer", "boolean", "array", "object"];

export function propertiesOf(schema: JsonObject | undefined): JsonObject {
  return isJsonObject(schema?.properties) ? schema.properties : {};
}

export function requiredOf(schema: JsonObject | undefined): unknown[] {
  return Array.isArray(schema?.required) ? schema.required : [];
}

/** Sets a keyword, or with `undefined` removes it. */
export function withKeyword(schema: JsonObject, keyword: string, value: unknown): JsonObject {
  return value === undefined
    ? Object.fromEntries(Object.entries(schema).filter(([key]) => key !== keyword))
    : { ...schema, [keyword]: value };
}

export function withProperty(schema: JsonObject, name: string, property: unknown): JsonObject {
  return { ...schema, properties: withKeyword(propertiesOf(schema), name, property) };
}

export function withRequired(schema: JsonObject, name: string, isRequired: boolean): JsonObject {
  const required = [...requiredOf(schema).filter((other) => other !== name), ...(isRequired ? [name] : [])];
  return withKeyword(schema, "required", required.length > 0 ? required : undefined);
}

export function withoutProperty(schema: JsonObject, name: string): JsonObject {
  return withRequired(withProperty(schema, name, undefined), name, false);
}

export function withRenamed(schema: JsonObject, from: string, to: string): JsonObject {
  const rename = (name: unknown): unknown => (name === from ? to : name);
  const properties = Object.fromEntries(
    Object.entries(propertiesOf(schema)).map(([name, property]) => [rename(name), property]),
  );
  return {
    ...schema,
    properties,
    ...(Array.isArray(schema.required) && { required: [...new Set(schema.required.map(rename))] }),
  };
}

export function withNewProperty(schema: JsonObject): JsonObject {
  let name = "parameter";
  for (let count = 2; name in propertiesOf(schema); count++) name = `parameter_${count}`;
  return withProperty(schema, name, { type: "string" });
}

export function hasType(schema: JsonObject, ...types: string[]): boolean {
  return [schema.type].flat().some((type) => types.includes(type as string));
}

/** A value as it is typed in the form: a string without its quotes. */
export function showValue(value: unknown): string {
  return typeof value === "string" ? value : (stringifyExact(value) ?? "");
}

export function readValue(text: string, schema: JsonObject): unknown {
  if (schema.type === "string") return text;
  try {
    return parseExact(text);
  } catch {
    return text;
  }
}

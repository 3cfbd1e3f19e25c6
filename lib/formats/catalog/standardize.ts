import { numberIn } from "../../base/json/numbers.ts";
import { forEachSubschema, liftRequired } from "../../base/json/subschemas.ts";
import { asText, isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { clip } from "../../base/text.ts";

/** JSON Schema's types, with the names that Python, Java, BFCL and Gemini give them. */
const TYPE_NAMES = {
  object: "object dict hashmap map",
  array: "array list tuple arraylist",
  string: "string str char file",
  number: "number float double",
  integer: "integer int long",
  boolean: "boolean bool",
  null: "null none",
};
const TYPES = new Map(
  Object.entries(TYPE_NAMES).flatMap(([type, names]) =>
    names.split(" ").map((name) => [name, type] as const),
  ),
);
const ANY_TYPE = new Set(["any", "", "type_unspecified"]);
const BOUNDS = /^(?:(?:min|max)(?:Items|Length|Properties)|minimum|maximum)$/;
const SNAKE_KEYWORD =
  /^(?:any_of|(?:min|max)_(?:items|length|properties)|additional_properties|property_ordering)$/;
const CONSTRAINTS = ["$ref", "allOf", "anyOf", "oneOf", "enum", "const"];

export type SchemaDialect = "gemini" | "bfcl" | undefined;

/** Rewrites a schema in place as standard JSON Schema, and says what that leaves unchecked. */
export function standardize(root: JsonObject, dialect?: SchemaDialect): string[] {
  const notes = new Set<string>();
  forEachSubschema(root, (schema) => {
    for (const key of Object.keys(schema)) {
      // A dump of an SDK's object lists every field that is not set.
      if (schema[key] === null && key !== "const" && (key !== "default" || dialect === "gemini"))
        delete schema[key];
    }
    for (const unknown of renameTypes(schema))
      notes.add(`the unknown type '${clip(unknown, 40)}' allows any value.`);
    if (dialect === "gemini") fromGemini(schema);
    if (dialect === "bfcl") delete schema.optional;
    liftRequired(schema);
    standardizeBounds(schema);
    allowNull(schema);
  });
  return [...notes];
}

export const typeNamed = (name: unknown): string | undefined => TYPES.get(asText(name).trim().toLowerCase());

/** Turns `dict` or `STRING` into JSON Schema's type. Returns the unknown names, whose `type` is removed. */
function renameTypes(schema: JsonObject): string[] {
  if (typeof schema.type !== "string" && !Array.isArray(schema.type)) return [];
  // YAML reads an unquoted `null` in a list of types as no value.
  const names = [schema.type].flat().map((name) => asText(name).trim());
  const types = names.map(typeNamed);
  if (types.includes(undefined)) delete schema.type;
  else schema.type = Array.isArray(schema.type) ? [...new Set(types)] : types[0];
  return names.filter((name, at) => !types[at] && !ANY_TYPE.has(name.toLowerCase()));
}

function fromGemini(schema: JsonObject): void {
  for (const key of Object.keys(schema).filter((each) => SNAKE_KEYWORD.test(each))) {
    schema[key.replace(/_(.)/, (_, letter) => letter.toUpperCase())] = schema[key];
    delete schema[key];
  }
  if ((schema.type === "integer" || schema.type === "number") && Array.isArray(schema.enum)) {
    schema.enum = schema.enum.map(asNumber);
  }
  if (schema.format === "enum") delete schema.format;
  delete schema.propertyOrdering;
}

function asNumber(value: unknown): unknown {
  return typeof value === "string" && /^-?\d+(?:\.\d+)?$/.test(value)
    ? (numberIn(value) ?? Number(value))
    : value;
}

/** `maximum: "5"` becomes a number. `minimum: 0, exclusiveMinimum: true` becomes `exclusiveMinimum: 0`. */
function standardizeBounds(schema: JsonObject): void {
  for (const key of Object.keys(schema)) if (BOUNDS.test(key)) schema[key] = asNumber(schema[key]);
  for (const [exclusive, bound] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const) {
    if (typeof schema[exclusive] !== "boolean") continue;
    const isExclusive = schema[exclusive] && bound in schema;
    schema[exclusive] = schema[bound];
    delete schema[isExclusive ? bound : exclusive];
  }
}

/** Rewrites OpenAPI's `nullable: true` as a schema that also accepts null. */
function allowNull(schema: JsonObject): void {
  // Generators write an optional reference as a union with `{ nullable: true }`, by which they mean null.
  for (const branch of [schema.anyOf, schema.oneOf].flat()) {
    if (isJsonObject(branch) && branch.nullable === true && Object.keys(branch).length === 1)
      branch.type = "null";
  }
  const isNullable = schema.nullable === true || schema["x-nullable"] === true;
  delete schema.nullable;
  delete schema["x-nullable"];
  if (!isNullable) return;

  if (schema.type !== undefined && schema.type !== "null")
    schema.type = [...new Set([schema.type, "null"].flat())];
  if (Array.isArray(schema.enum) && !schema.enum.includes(null)) schema.enum = [...schema.enum, null];
  const strict = CONSTRAINTS.filter((key) => key !== "enum" && key in schema);
  if (strict.length === 0) return;
  const inner = Object.fromEntries(strict.map((key) => [key, schema[key]]));
  for (const key of strict) delete schema[key];
  const branches = strict.length === 1 && Array.isArray(inner.anyOf) ? inner.anyOf : [inner];
  schema.anyOf = [...branches, { type: "null" }];
}

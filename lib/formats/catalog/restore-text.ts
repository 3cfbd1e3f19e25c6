import { isJsonNumber } from "../../base/json/numbers.ts";
import { localTarget } from "../../base/json/subschemas.ts";
import { isJsonObject, type JsonObject, listOr, valueAt } from "../../base/json/value.ts";
import { spellingAt } from "../syntax/spellings.ts";
import { typeNamed } from "./standardize.ts";

const words = (text: string) => new Set(text.split(" "));

const TEXT_FIELDS = words("name operationId description summary title group pattern");
const TEXT_LISTS = words("required aliases requires tags patterns allowedTools");
/** Keywords that hold a value for their schema, and those that hold a list of such values. */
const VALUES = words("const default example");
const VALUE_LISTS = words("enum examples");
/** Keys whose own keys are names. A parameter may well be called `default`. */
const BY_NAME = words("properties patternProperties $defs definitions schemas tools");
const BRANCHES = ["allOf", "anyOf", "oneOf"];
const MOST_HOPS = 3;

/**
 * Gives back, in place, the text that a parser took for something else. On a string, `enum: [3.10, 007, true]` is
 * three texts, and so is a tool's `name: 1.10`.
 */
export function restoreText(root: unknown): void {
  /** `outer` is the schema that this value is a branch of, and `scope` is what its `$ref`s point into. */
  function visit(node: unknown, scope: unknown, outer?: JsonObject): void {
    if (Array.isArray(node)) for (const item of node) visit(item, scope, outer);
    if (!isJsonObject(node) || node.type === "mock") return;
    const within = scope === root && (node.$defs || node.definitions) ? node : scope;
    const schema = outer && node.type === undefined ? { ...outer, ...node } : node;
    for (const [key, value] of Object.entries(node)) {
      if (VALUES.has(key)) node[key] = readerFor(schema, within)(node, key);
      else if (VALUE_LISTS.has(key) && Array.isArray(value))
        node[key] = readerFor({ type: "array", items: schema }, within)(node, key);
      else if (TEXT_LISTS.has(key) && Array.isArray(value))
        node[key] = value.map((item, at) => spellingAt(value, String(at)) ?? item);
      else if (typeof value !== "object" || isJsonNumber(value)) {
        if (TEXT_FIELDS.has(key)) node[key] = spellingAt(node, key) ?? value;
      } else if (BY_NAME.has(key) && isJsonObject(value))
        for (const member of Object.values(value)) visit(member, within);
      else visit(value, within, BRANCHES.includes(key) ? { type: schema.type } : undefined);
    }
    // A default of null says that there is none, unless `null` is one of the choices.
    if (node.default === null && listOr(node.enum).includes(spellingAt(node, "default")))
      node.default = spellingAt(node, "default");
  }
  visit(root, root);
}

/** Reads the value under a key as this schema would have it. It copies lists and objects, which YAML's aliases share. */
function readerFor(schema: unknown, scope: unknown): (holder: object, key: string | number) => unknown {
  const schemas = withBranches(schema, scope, MOST_HOPS);
  const types = new Set(schemas.flatMap(typesOf));
  const inner = (...keys: string[]) => schemas.map((each) => valueAt(each, keys)).find(isJsonObject);
  return (holder, key) => {
    const value = valueAt(holder, [String(key)]);
    if (Array.isArray(value)) {
      const read = readerFor(inner("items"), scope);
      return value.map((_, at) => read(value, at));
    }
    if (isJsonObject(value)) {
      const read = (name: string) =>
        readerFor(inner("properties", name) ?? inner("additionalProperties"), scope)(value, name);
      return Object.fromEntries(Object.keys(value).map((name) => [name, read(name)]));
    }
    const spelling = spellingAt(holder, String(key));
    if (spelling === undefined || (value === null && key === "default")) return value;
    const type = isJsonNumber(value) ? "number" : value === null ? "null" : "boolean";
    const fits = types.has(type) || (types.has("integer") && /^-?\d+$/.test(String(value)));
    return types.has("string") && !fits ? spelling : value;
  };
}

/** A schema and, unless it states its type, those that it leads to. The first few are enough to tell the type. */
function withBranches(schema: unknown, scope: unknown, hops: number): JsonObject[] {
  if (!isJsonObject(schema)) return [];
  if (schema.type !== undefined || hops === 0) return [schema];
  const target = typeof schema.$ref === "string" ? localTarget(scope, schema.$ref) : undefined;
  const next = [target, ...BRANCHES.flatMap((keyword) => listOr(schema[keyword]).slice(0, 4))];
  return [schema, ...next.slice(0, 5).flatMap((each) => withBranches(each, scope, hops - 1))];
}

function typesOf(schema: JsonObject): (string | undefined)[] {
  const isNullable = schema.nullable === true || schema["x-nullable"] === true;
  const names = Array.isArray(schema.type) ? schema.type.slice(0, 7) : [schema.type];
  return [...names, isNullable && "null"].map(typeNamed);
}

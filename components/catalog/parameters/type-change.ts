import { isExactNumber } from "@/lib/base/json/numbers.ts";
import { isJsonObject, type JsonObject, parseJson, pointerKeys, valueAt } from "@/lib/base/json/value.ts";
import { showValue } from "./schema-edits.ts";

const NUMERIC = "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf";

/** The keywords that mean something only for one type. */
const KEYWORDS_OF: Record<string, string[]> = {
  string: "pattern minLength maxLength contentEncoding contentMediaType".split(" "),
  number: NUMERIC.split(" "),
  integer: NUMERIC.split(" "),
  array: [
    ..."items prefixItems additionalItems unevaluatedItems".split(" "),
    ..."minItems maxItems uniqueItems contains minContains maxContains".split(" "),
  ],
  object: [
    ..."properties required additionalProperties patternProperties unevaluatedProperties".split(" "),
    ..."propertyNames minProperties maxProperties dependencies dependentRequired dependentSchemas".split(" "),
  ],
};

const TYPED_KEYWORDS = new Set(Object.values(KEYWORDS_OF).flat());

function isOfType(value: unknown, type: unknown): boolean {
  if (isExactNumber(value)) return type === "number" || (type === "integer" && /^-?\d+$/.test(String(value)));
  if (type === "integer") return Number.isInteger(value);
  return type === (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
}

export function fitsType(value: unknown, { type, nullable }: JsonObject): boolean {
  if (type === undefined || (value === null && nullable === true)) return true;
  return [type].flat().some((each) => isOfType(value, each));
}

/** The value in the schema's type, if it reads the same there: `"10"` and `10` do, `"010"` and `10` do not. */
function converted(value: unknown, schema: JsonObject): unknown {
  if (fitsType(value, schema)) return value;
  if (typeof value === "object" && !isExactNumber(value)) return undefined;
  const other = typeof value === "string" ? parseJson(value) : showValue(value);
  return fitsType(other, schema) && showValue(other) === showValue(value) ? other : undefined;
}

/** Whether a part of a schema can let a value of this type through. */
function admits(part: unknown, type: string, root: JsonObject, followed: readonly string[] = []): boolean {
  if (!isJsonObject(part)) return part !== false;
  const { $ref } = part;
  const inner = (other: unknown): boolean => admits(other, type, root, [...followed, String($ref)]);
  const family = (name: unknown): unknown => (name === "integer" ? "number" : name);
  const values = "const" in part ? [part.const] : part.enum;
  return (
    [part.type ?? type].flat().some((own) => family(own) === family(type)) &&
    (!Array.isArray(values) || values.some((value) => isOfType(value, type))) &&
    [part.anyOf, part.oneOf].every((branches) => !Array.isArray(branches) || branches.some(inner)) &&
    (!Array.isArray(part.allOf) || part.allOf.every(inner)) &&
    (typeof $ref !== "string" || followed.includes($ref) || inner(valueAt(root, pointerKeys($ref))))
  );
}

/** Whether no whole number lies within the schema's bounds, as with 0.1 to 0.9. */
function excludesIntegers({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: JsonObject): boolean {
  const bound = (value: unknown, otherwise: number): number =>
    typeof value === "number" ? value : otherwise;
  const least = Math.max(
    Math.ceil(bound(minimum, -Infinity)),
    Math.floor(bound(exclusiveMinimum, -Infinity)) + 1,
  );
  return least > bound(maximum, Infinity) || least >= bound(exclusiveMaximum, Infinity);
}

/** The schema with another type. Its values are converted where nothing is lost, and what cannot fit is removed. */
export function withType(schema: JsonObject, type: string | undefined, root: JsonObject = {}): JsonObject {
  const typed: JsonObject = { ...schema, type };
  const own = type === "integer" && excludesIntegers(schema) ? [] : (KEYWORDS_OF[type ?? ""] ?? []);
  const unlessEmpty = (list: unknown[]) => (list.length > 0 ? list : undefined);

  function fitted(keyword: string, value: unknown): unknown {
    // Anything fits "any", though OpenAPI's `nullable` needs a type.
    if (type === undefined) return keyword === "nullable" ? undefined : value;
    if (TYPED_KEYWORDS.has(keyword)) return own.includes(keyword) ? value : undefined;
    if (keyword === "format") return [schema.type ?? "string"].flat().includes(type) ? value : undefined;
    if (["default", "const", "example"].includes(keyword)) return converted(value, typed);
    if (keyword === "$ref") return admits({ $ref: value }, type, root) ? value : undefined;
    if (!Array.isArray(value)) return value;
    if (["enum", "examples"].includes(keyword))
      return unlessEmpty(
        [...new Set(value.map((each) => converted(each, typed)))].filter((each) => each !== undefined),
      );
    const isBranches = ["anyOf", "oneOf", "allOf"].includes(keyword);
    return isBranches ? unlessEmpty(value.filter((part) => admits(part, type, root))) : value;
  }

  const entries = Object.entries(typed).map(([keyword, value]) => [keyword, fitted(keyword, value)]);
  const next = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  // Some providers refuse an array that does not say what it holds.
  return type === "array" && next.items === undefined ? { ...next, items: { type: "string" } } : next;
}

import { childPointer, isJsonObject, type JsonObject, pointerKeys, valueAt } from "./value.ts";

/** Keywords whose value is a schema, or a list of schemas. */
const DIRECT = [
  "additionalItems",
  "additionalProperties",
  "allOf",
  "anyOf",
  "contains",
  "else",
  "if",
  "items",
  "not",
  "oneOf",
  "prefixItems",
  "propertyNames",
  "then",
  "unevaluatedItems",
  "unevaluatedProperties",
];

/** Keywords whose value maps names to schemas. */
const NAMED = ["$defs", "definitions", "dependencies", "dependentSchemas", "patternProperties", "properties"];

/** Visits a schema and every schema inside it, parents first. The visitor may change the one it is given. */
export function forEachSubschema(
  schema: unknown,
  visit: (subschema: JsonObject, pointer: string) => void,
  pointer = "",
): void {
  if (!isJsonObject(schema)) return;
  visit(schema, pointer);
  for (const keyword of [...DIRECT, ...NAMED]) {
    const held = schema[keyword];
    if (typeof held !== "object" || held === null) continue;
    const at = childPointer(pointer, keyword);
    if (Array.isArray(held) || NAMED.includes(keyword)) {
      for (const [key, child] of Object.entries(held)) forEachSubschema(child, visit, childPointer(at, key));
    } else {
      forEachSubschema(held, visit, at);
    }
  }
}

/** What a `$ref` points to, when it is a JSON Pointer into the same schema. */
export function localTarget(root: unknown, reference: string): unknown {
  const isPointer = reference === "#" || reference.startsWith("#/");
  return isPointer ? valueAt(root, pointerKeys(decodeURIComponent(reference))) : undefined;
}

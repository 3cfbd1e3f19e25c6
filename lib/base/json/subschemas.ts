import { childPointer, isJsonObject, type JsonObject, objectOr, pointerKeys, valueAt } from "./value.ts";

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

/** What a `$ref` points to, when it is a JSON Pointer into the same schema. A broken escape points to nothing. */
export function localTarget(root: unknown, reference: string): unknown {
  if (reference !== "#" && !reference.startsWith("#/")) return undefined;
  try {
    return valueAt(root, pointerKeys(decodeURIComponent(reference)));
  } catch {
    return undefined;
  }
}

/** A schema and all inside it, parents first, with those that only a `$ref` reaches, as under `components`. */
export function allSubschemas(root: unknown, prepare?: (subschema: JsonObject) => void): JsonObject[] {
  const found = new Set<JsonObject>();
  function add(schema: JsonObject): void {
    prepare?.(schema);
    found.add(schema);
  }
  forEachSubschema(root, add);
  for (const { $ref } of found) {
    const target = typeof $ref === "string" ? localTarget(root, $ref) : undefined;
    if (isJsonObject(target) && !found.has(target)) forEachSubschema(target, add);
  }
  return [...found];
}

/** The subschemas whose `$ref` names nothing in the schema: no place, anchor or `$id`, nor a meta-schema. */
export function withDanglingReference(root: unknown): JsonObject[] {
  const all = allSubschemas(root);
  // An `$id` may be relative to another, so only the ends of two addresses are compared.
  const fileOf = (address: string) => address.split("/").at(-1);
  const documents = all.filter(({ $id }) => typeof $id === "string");
  const files = new Set(documents.map(({ $id }) => fileOf(String($id).replace(/#.*/s, ""))));
  const anchors = new Set(
    all.flatMap(({ $anchor, $dynamicAnchor, $id }) => [
      $anchor,
      $dynamicAnchor,
      typeof $id === "string" && $id.split("#")[1],
    ]),
  );
  return all.filter(({ $ref }) => {
    if (typeof $ref !== "string") return false;
    const [address = "", fragment = ""] = $ref.split("#");
    if (address !== "" && !files.has(fileOf(address))) return !/^https?:\/\/json-schema\.org\//.test(address);
    if (/^[^/]/.test(fragment)) return !anchors.has(fragment);
    const holdsTarget = (document: unknown) => localTarget(document, `#${fragment}`) !== undefined;
    return !holdsTarget(root) && !documents.some(holdsTarget);
  });
}

/** Draft 3 and many hand-written schemas say `required: true` on the property itself. */
export function liftRequired(schema: JsonObject): void {
  if (typeof schema.required === "boolean") delete schema.required;
  const lifted = Object.entries(objectOr(schema.properties)).flatMap(([name, property]) =>
    isJsonObject(property) && property.required === true ? name : [],
  );
  if (lifted.length > 0) schema.required = [...new Set([schema.required ?? [], lifted].flat())];
}

import { isJsonObject, type JsonObject, listOr, objectOr, pointerKeys, valueAt } from "../base/json/value.ts";

/** A parameter, with the references and unions of its schema settled. */
export type Parameter = { key: string; schema: JsonObject; required: boolean };

/** Schemas can refer to themselves. */
const MOST_HOPS = 32;

/** One plain schema: local `$ref`s followed, `allOf` merged, and a union's first usable branch taken. */
export function flatten(schema: unknown, root: unknown): JsonObject {
  let flat: JsonObject = {};
  const pending = [schema];
  for (let hops = 0; hops < MOST_HOPS && pending.length > 0; hops++) {
    const next = pending.shift();
    if (!isJsonObject(next)) continue;
    const { $ref, allOf, anyOf, oneOf, ...own } = next;
    flat = {
      ...own,
      ...flat,
      properties: { ...objectOr(flat.properties), ...objectOr(own.properties) },
      required: [...listOr(flat.required), ...listOr(own.required)],
    };
    if (typeof $ref === "string") pending.push(valueAt(root, pointerKeys($ref)));
    const branch = listOr(anyOf ?? oneOf).find((option) => objectOr(option).type !== "null");
    pending.push(...listOr(allOf), ...(branch ? [branch] : []));
  }
  return flat;
}

export function typeOf(schema: JsonObject): string {
  const declared = [schema.type].flat().find((type) => typeof type === "string" && type !== "null");
  if (typeof declared === "string") return declared;
  if (schema.items) return "array";
  return Object.keys(objectOr(schema.properties)).length > 0 ? "object" : "string";
}

export function parametersOf(schema: unknown, root: unknown = schema): Parameter[] {
  const flat = flatten(schema, root);
  const properties = objectOr(flat.properties);
  const required = listOr(flat.required).map(String);
  return [...new Set([...Object.keys(properties), ...required])].map((key) => ({
    key,
    schema: flatten(valueAt(properties, [key]), root),
    required: required.includes(key),
  }));
}

export function missingFrom(args: JsonObject, parameters: readonly Parameter[]): string[] {
  return parameters
    .filter(({ key, required }) => required && !Object.hasOwn(args, key))
    .map(({ key }) => key);
}

export function choicesOf(schema: JsonObject): unknown[] {
  return "const" in schema ? [schema.const] : listOr(schema.enum);
}

/** Whether a value has the schema's type and is one of its choices. Finer rules are the validator's job. */
export function suits(value: unknown, schema: JsonObject): boolean {
  const choices = choicesOf(schema);
  if (choices.length > 0) return choices.includes(value);
  const type = typeOf(schema);
  if (type === "integer") return Number.isInteger(value);
  return value !== null && type === (Array.isArray(value) ? "array" : typeof value);
}

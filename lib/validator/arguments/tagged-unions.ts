import { localTarget } from "../../base/json/subschemas.ts";
import { canonicalJson, isJsonObject, type JsonObject, valueAt } from "../../base/json/value.ts";

type Resolve = (schema: unknown) => unknown;

/**
 * Rewrites a union of objects that one required property tells apart, so that only the branch which a value
 * names is checked. The errors then no longer ask for what the other branches need.
 */
export function selectByTag(schema: JsonObject, root: unknown): void {
  const resolve: Resolve = (held) =>
    isJsonObject(held) && typeof held.$ref === "string" ? localTarget(root, held.$ref) : held;

  for (const keyword of ["anyOf", "oneOf"]) {
    const branches = schema[keyword];
    if (!Array.isArray(branches)) continue;
    const objects = branches.filter((branch) => mayBeObject(resolve(branch)));
    const found = objects.length > 1 ? findTags(objects.map(resolve), resolve) : undefined;
    if (!found) continue;

    const { key, tags } = found;
    const tagged = (values: unknown[]) => ({ properties: { [key]: { enum: values } }, required: [key] });
    const cases = objects.map((branch, index) => when(tagged([tags[index]]), branch));
    const selection = {
      ...when({ type: "object" }, { ...tagged(tags), allOf: cases }),
      else: { [keyword]: [{ type: "object" }, ...branches.filter((branch) => !objects.includes(branch))] },
    };
    schema.allOf = [schema.allOf ?? [], selection].flat();
    delete schema[keyword];
  }
}

/** A property that every branch requires, each with a value of its own. */
function findTags(branches: unknown[], resolve: Resolve): { key: string; tags: unknown[] } | undefined {
  for (const key of requiredBy(branches[0])) {
    if (!branches.every((branch) => requiredBy(branch).includes(key))) continue;
    const tags = branches.map((branch) => soleValue(resolve(valueAt(branch, ["properties", key]))));
    if (!tags.includes(undefined) && new Set(tags.map(canonicalJson)).size === tags.length)
      return { key, tags };
  }
  return undefined;
}

function when(condition: JsonObject, consequence: unknown): JsonObject {
  // biome-ignore lint/suspicious/noThenProperty: it is the JSON Schema keyword
  return { if: condition, then: consequence };
}

function requiredBy(schema: unknown): string[] {
  return isJsonObject(schema) && Array.isArray(schema.required) ? schema.required : [];
}

function mayBeObject(schema: unknown): boolean {
  return [valueAt(schema, ["type"]) ?? "object"].flat().includes("object");
}

function soleValue(schema: unknown): unknown {
  if (!isJsonObject(schema)) return undefined;
  return Array.isArray(schema.enum) && schema.enum.length === 1 ? schema.enum[0] : schema.const;
}

import { forEachSubschema, withDanglingReference } from "../base/json/subschemas.ts";
import { childPointer, isJsonObject, type JsonObject, objectOr } from "../base/json/value.ts";
import { compileSchemaPattern } from "../base/regex/schema-pattern.ts";
import { clip } from "../base/text.ts";
import type { Issue } from "../validator/schema.ts";

/** Keywords through which a schema can get properties that it does not list itself. */
const COMPOSING = ["$ref", "allOf", "anyOf", "oneOf", "if", "patternProperties"];

/** What a usable schema does not do as written. Each `path` is a JSON Pointer into the schema. */
export function schemaWarnings(root: JsonObject): Issue[] {
  const warnings: Issue[] = [];
  const warn = (path: string, message: string): void => void warnings.push({ path, message });
  const checkPattern = (path: string, source: unknown): void => {
    if (typeof source !== "string" || compileSchemaPattern(source)) return;
    warn(
      path,
      `The pattern '${clip(source, 80)}' is not enforced, because it is not a valid regular expression.`,
    );
  };

  if (root.type !== undefined && ![root.type].flat().includes("object")) {
    warn("/type", "Arguments are always an object, so no call fits this type.");
  }
  const dangling = new Set(withDanglingReference(root));
  forEachSubschema(root, (schema, at) => {
    if (dangling.has(schema))
      warn(
        `${at}/$ref`,
        `There is nothing at '${clip(String(schema.$ref), 120)}' in this schema, so any value passes there.`,
      );
    const { pattern, patternProperties, properties, required } = schema;
    checkPattern(`${at}/pattern`, pattern);
    for (const source of Object.keys(objectOr(patternProperties))) {
      checkPattern(childPointer(`${at}/patternProperties`, source), source);
    }
    if (!isJsonObject(properties)) return;
    for (const [name, property] of Object.entries(properties)) {
      if (isJsonObject(property) || typeof property === "boolean") continue;
      warn(childPointer(`${at}/properties`, name), `'${name}' needs a schema, such as {"type": "string"}.`);
    }
    const isComposed =
      COMPOSING.some((keyword) => keyword in schema) || /\/(?:\w+Of\/\d+|if|then|else|not)$/.test(at);
    if (!Array.isArray(required) || isComposed) return;
    required.forEach((name, index) => {
      if (!Object.hasOwn(properties, name))
        warn(`${at}/required/${index}`, `'${name}' is required, but is not among the properties.`);
    });
  });
  return warnings;
}

import { forEachSubschema, localTarget, withDanglingReference } from "../../base/json/subschemas.ts";
import { isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { clip } from "../../base/text.ts";

export function whyUnresolved(reference: string): string {
  const why = reference.startsWith("#") ? "points to nothing" : "is outside this file and was not fetched";
  return `$ref '${clip(reference, 120)}' ${why}`;
}

export function unresolvedNote(reference: string): string {
  return `${whyUnresolved(reference)}, so any value passes there.`;
}

export function dropDangling(root: JsonObject): string[] {
  const notes = new Set<string>();
  for (const schema of withDanglingReference(root)) {
    notes.add(unresolvedNote(String(schema.$ref)));
    delete schema.$ref;
  }
  return [...notes];
}

/** Keywords whose schemas apply to the same value, not to a part of it. */
const IN_PLACE = ["allOf", "anyOf", "oneOf", "not", "if", "then", "else"];

/**
 * Removes each `$ref` that leads back to itself on the same value, where a check would never end. OpenAPI's
 * usual inheritance does this: `Pet` is `oneOf: [Cat, Dog]`, and `Cat` is `allOf: [Pet, ...]`.
 */
export function cutLoops(root: JsonObject): string[] {
  const notes = new Set<string>();
  const open = new Set<unknown>();
  const done = new Set<unknown>();

  /** Tells whether the schema's own `$ref` was cut. */
  function visit(schema: unknown): boolean {
    if (!isJsonObject(schema) || done.has(schema)) return false;
    open.add(schema);
    const target = typeof schema.$ref === "string" ? localTarget(root, schema.$ref) : undefined;
    const isLoop = target !== undefined && (open.has(target) || open.size > LIMITS.nesting);
    if (isLoop) {
      notes.add(
        `$ref '${clip(String(schema.$ref), 120)}' leads back to itself, so it is followed only once.`,
      );
      delete schema.$ref;
    } else visit(target);
    for (const keyword of IN_PLACE) {
      const isLoosened = [schema[keyword]].flat().map(visit).includes(true);
      // A branch without its `$ref` matches every value, so `oneOf` would refuse all that match another.
      if (!isLoosened || keyword !== "oneOf") continue;
      schema.anyOf ??= schema.oneOf;
      delete schema.oneOf;
    }
    open.delete(schema);
    done.add(schema);
    return isLoop;
  }

  forEachSubschema(root, visit);
  return [...notes];
}

import { forEachSubschema, localTarget } from "../../base/json/subschemas.ts";
import { isJsonObject, type JsonObject, listOr, objectOr } from "../../base/json/value.ts";
import { compileSchemaPattern, UNICODE_WORDS } from "../../base/regex/schema-pattern.ts";
import { clip } from "../../base/text.ts";

/**
 * Rewrites a schema's subschemas where a strict reading would refuse what the tool takes. A part that cannot be
 * checked lets any value pass, and the result has a sentence for each.
 */
export function loosen(root: unknown, subschemas: readonly JsonObject[], dangling: JsonObject[]): string[] {
  const notes = new Set<string>();
  const unchecked = new Set<unknown>(dangling);
  for (const schema of dangling) {
    notes.add(`the reference ${clip(String(schema.$ref), 80)} points to nothing, so any value passes there`);
    delete schema.$ref;
  }
  for (const schema of subschemas) {
    const byPattern = objectOr(schema.patternProperties);
    for (const source of [schema.pattern, ...Object.keys(byPattern)]) {
      if (typeof source !== "string" || compileSchemaPattern(source)) continue;
      notes.add(`the pattern ${clip(source, 80)} is not enforced, because it cannot be read`);
      unchecked.add(schema);
      if (Object.hasOwn(byPattern, source)) byPattern[source] = true;
    }
  }

  const resolve = (held: unknown) =>
    (isJsonObject(held) && typeof held.$ref === "string" && localTarget(root, held.$ref)) || held;
  function holdsUnchecked(held: unknown): boolean {
    let found = false;
    if (unchecked.size > 0)
      forEachSubschema(resolve(held), (inner) => {
        found ||= unchecked.has(inner);
      });
    return found;
  }

  for (const schema of subschemas) {
    // What passes every value would refuse every value under `not`, and choose `then` under `if`.
    for (const keyword of ["not", "if"]) if (holdsUnchecked(schema[keyword])) delete schema[keyword];
    // Under `not` it is the other way round for `\W` too: the reading that matches more refuses more.
    forEachSubschema(schema.not, (inner) => {
      if (typeof inner.pattern === "string" && !inner.pattern.startsWith(UNICODE_WORDS))
        inner.pattern = UNICODE_WORDS + inner.pattern;
    });
    const branches = listOr(schema.oneOf).map(resolve);
    if (!branches.some(holdsUnchecked) && !differByFormat(branches)) continue;
    if (schema.anyOf) schema.allOf = [...listOr(schema.allOf), { anyOf: schema.oneOf }];
    else schema.anyOf = schema.oneOf;
    delete schema.oneOf;
  }
  return [...notes];
}

/** Lenient formats overlap: `2026-03-31` is a date and a date-time, which `oneOf` would refuse. */
function differByFormat(branches: unknown[]): boolean {
  if (branches.some((branch) => objectOr(branch).format !== undefined)) return true;
  const outlines = branches.map((branch) =>
    JSON.stringify(branch, (key, value) =>
      typeof value === "string" && ["format", "title", "description"].includes(key) ? undefined : value,
    ),
  );
  return new Set(outlines).size < branches.length && JSON.stringify(branches).includes('"format"');
}

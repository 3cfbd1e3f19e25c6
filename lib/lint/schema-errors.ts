import { forEachSubschema } from "../base/json/subschemas.ts";
import { childPointer, type JsonObject } from "../base/json/value.ts";
import { schemaProblem } from "../validator/arguments/compile.ts";
import type { Issue } from "../validator/schema.ts";

const MOST_ERRORS = 20;

const ADVICE = new Map([
  ["type", "A type is string, number, integer, boolean, array, object or null, or a list of these."],
  ["required", 'Write "required" as a list of names, beside the "properties" that it refers to.'],
]);

/**
 * Why a schema is refused, and where. Ajv names no place, so each keyword is tried alone, with the schemas
 * inside it left out. It compiles schemas, which a page that forbids eval cannot do.
 */
export function schemaErrors(root: JsonObject): Issue[] {
  const overall = schemaProblem(root);
  if (!overall) return [];
  const dialect = { $schema: root.$schema };
  const dialectProblem = root.$schema !== undefined && schemaProblem(dialect);
  if (dialectProblem) return [{ path: "/$schema", message: dialectProblem }];

  const pointers = new Map<unknown, string>();
  forEachSubschema(root, (schema, pointer) => pointers.set(schema, pointer));
  const withoutSubschemas = (_: string, value: unknown): unknown => (pointers.has(value) ? {} : value);

  const errors: Issue[] = [];
  for (const [schema, pointer] of pointers) {
    for (const [keyword, value] of Object.entries(schema as JsonObject)) {
      if (errors.length === MOST_ERRORS) return errors;
      const problem = schemaProblem(
        JSON.parse(JSON.stringify({ ...dialect, [keyword]: value }, withoutSubschemas)),
      );
      if (problem)
        errors.push({ path: childPointer(pointer, keyword), message: ADVICE.get(keyword) ?? problem });
    }
  }
  return errors.length > 0 ? errors : [{ path: "", message: overall }];
}

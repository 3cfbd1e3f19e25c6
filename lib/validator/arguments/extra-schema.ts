import { type JsonObject, objectOr, pointerKeys } from "../../base/json/value.ts";
import type { Issue } from "../schema.ts";
import { compileSchema } from "./compile.ts";
import { schemaIssues } from "./issues.ts";

/**
 * Checks a call against a second schema for its tool, such as the workspace's beside an agent's own. Which parameters
 * the tool has is for the first schema alone to say, so the second can require only those.
 */
export function createExtraCheck(schema: JsonObject, first: JsonObject = {}): (args: JsonObject) => Issue[] {
  const { anyOf, oneOf, not, required, additionalProperties, ...ofValues } = schema;
  const needed = [required].flat().filter((name) => Object.hasOwn(objectOr(first.properties), String(name)));
  const compiled = compileSchema({ ...ofValues, required: needed });
  if (!compiled.ok)
    return () => [{ path: "", message: `the workspace's schema cannot be used: ${compiled.error}` }];
  return (args) => {
    // Under OpenAI's strict mode, `null` is how a model leaves a parameter out.
    const given = Object.entries(args).filter(([name, value]) => value !== null || needed.includes(name));
    const errors = compiled.errorsIn(Object.fromEntries(given));
    return schemaIssues(
      errors.filter(
        ({ instancePath, schemaPath }) => pointerKeys(instancePath).length > 0 || schemaPath === "#/required",
      ),
    );
  };
}

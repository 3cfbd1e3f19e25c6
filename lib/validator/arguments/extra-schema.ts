import { type JsonObject, pointerKeys } from "../../base/json/value.ts";
import type { Issue } from "../schema.ts";
import { compileSchema } from "./compile.ts";
import { schemaIssues } from "./issues.ts";

/**
 * Checks the values of a call against a second schema for its tool, such as the workspace's beside an agent's own.
 * Which parameters the tool has, and which it needs, is for the first schema alone to say.
 */
export function createExtraCheck(schema: JsonObject): (args: JsonObject) => Issue[] {
  const { anyOf, oneOf, not, required, additionalProperties, ...ofValues } = schema;
  const compiled = compileSchema(ofValues);
  if (!compiled.ok)
    return () => [{ path: "", message: `the workspace's schema cannot be used: ${compiled.error}` }];
  return (args) => {
    // Under OpenAI's strict mode, `null` is how a model leaves a parameter out.
    const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
    return schemaIssues(
      compiled.errorsIn(given).filter(({ instancePath }) => pointerKeys(instancePath).length > 0),
    );
  };
}

import { isJsonObject } from "../../base/json/value.ts";
import type { ResolvedPolicy } from "../policy.ts";
import type { Tool } from "../schema.ts";

/** Keywords that every object of arguments meets, when they stand at the root of a schema. */
const NEUTRAL =
  /^(?:type|title|description|default|examples?|definitions|\$(?:schema|id|comment|defs)|x-.*)$/;

/** Whether some object of arguments would be refused. `{ type: "object", properties: {} }` refuses none by default. */
export function restrictsArguments(
  { parameters }: Pick<Tool, "parameters">,
  policy: ResolvedPolicy,
): boolean {
  if (!policy.gates.arguments) return false;
  const keywords = Object.entries(parameters ?? {}).filter(([keyword]) => !NEUTRAL.test(keyword));
  if (keywords.some(([, value]) => value !== true && !isEmpty(value))) return true;
  const takesNone = !parameters || (isJsonObject(parameters.properties) && !parameters.additionalProperties);
  return takesNone && policy.unknownArguments === "reject";
}

function isEmpty(value: unknown): boolean {
  return typeof value === "object" && Object.keys(value ?? {}).length === 0;
}

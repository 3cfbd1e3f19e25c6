import { isJsonObject, type JsonObject, objectOr, textOf } from "../base/json/value.ts";
import { withPlainRoot } from "../formats/plain-root.ts";
import type { Tool } from "../validator/index.ts";
import type { WireRules } from "./wire-rules.ts";

/** How the gates see one of OpenAI's custom tools, which take free text. */
export const CUSTOM_PARAMETERS = {
  type: "object",
  properties: { input: { type: "string" } },
  required: ["input"],
};

/** The tools of a request's definitions, whose schemas stand under `schemaKey`. Of two with one name, the first counts. */
export function toolsIn(definitions: readonly unknown[], schemaKey: string): Tool[] {
  const byName = new Map<string, Tool>();
  for (const { name, description, [schemaKey]: schema } of definitions.filter(isJsonObject)) {
    if (typeof name !== "string" || byName.has(name)) continue;
    byName.set(name, {
      name,
      description: textOf(description),
      parameters: isJsonObject(schema) ? schema : undefined,
    });
  }
  return [...byName.values()];
}

/** The `tools` to send in place of a request's own, if a server with these rules would refuse a schema at this path. */
export function acceptedTools(
  { tools }: JsonObject,
  path: readonly string[],
  { plainRoot }: WireRules,
): { tools?: JsonObject[] } {
  if (!plainRoot || !Array.isArray(tools)) return {};
  const accepted = tools.map((tool) => withPlainSchema(tool, path));
  return accepted.some((tool, index) => tool !== tools[index]) ? { tools: accepted } : {};
}

function withPlainSchema(holder: JsonObject, [key, ...rest]: readonly string[]): JsonObject {
  if (key === undefined) return withPlainRoot(holder);
  const held = objectOr(holder[key]);
  const plain = withPlainSchema(held, rest);
  return plain === held ? holder : { ...holder, [key]: plain };
}

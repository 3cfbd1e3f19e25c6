import { isJsonObject } from "../../base/json/value.ts";

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === "string";
const isNumber: Test = (value) => typeof value === "number";
const isType: Test = (value) =>
  typeof value === "string" && /^(?:object|array|string|number|integer|boolean|null)$/.test(value);

const KEYWORDS = new Map<string, Test>([
  ["type", isType],
  ["title", isText],
  ["description", isText],
  ["format", isText],
  ["minimum", isNumber],
  ["maximum", isNumber],
  ["default", () => true],
  ["enum", (value) => Array.isArray(value) && value.length > 0],
  [
    "required",
    (value) => Array.isArray(value) && value.every(isText) && new Set(value).size === value.length,
  ],
  ["properties", (value) => isJsonObject(value) && Object.values(value).every(isSimpleSchema)],
  ["items", isSimpleSchema],
  ["additionalProperties", isSimpleSchema],
]);

/** Whether a schema has only the commonest keywords, rightly used. It then needs no meta-schema, which takes a tenth of a second to compile. */
export function isSimpleSchema(schema: unknown): boolean {
  if (!isJsonObject(schema)) return typeof schema === "boolean";
  return Object.entries(schema).every(([keyword, value]) => KEYWORDS.get(keyword)?.(value));
}

import { Ajv } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import { liftRequired } from "../../base/json/subschemas.ts";
import { type JsonObject, objectOr, valueAt } from "../../base/json/value.ts";

export type AjvClass = typeof Ajv | typeof Ajv2019 | typeof Ajv2020;

/** Each of Ajv's classes refuses the others' drafts. A schema that names none is read as 2020-12. */
export function dialectOf(schema: JsonObject | boolean): AjvClass | undefined {
  const uri = typeof schema === "boolean" ? undefined : schema.$schema;
  if (typeof uri !== "string" || /2020-12|json-schema\.org\/schema|openapis\.org/.test(uri)) return Ajv2020;
  if (uri.includes("2019-09")) return Ajv2019;
  return /draft-0[467]/.test(uri) ? Ajv : undefined;
}

/** Rewrites the spellings that Ajv refuses or misreads, older drafts' and OpenAPI's among them. */
export function modernize(schema: JsonObject, dialect: AjvClass): void {
  delete schema.$async;
  liftRequired(schema);
  if (schema.type === undefined) allowNull(schema);
  for (const [exclusive, bound] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const) {
    if (typeof schema[exclusive] === "boolean")
      schema[exclusive] = schema[exclusive] ? schema[bound] : undefined;
  }
  if (dialect === Ajv2020 && Array.isArray(schema.items)) {
    Object.assign(schema, { prefixItems: schema.items, items: schema.additionalItems });
  }
  if (Array.isArray(schema.enum) && schema.enum.length === 0)
    Object.assign(schema, { enum: undefined, not: {} });

  // Ajv skips a property of this name, which would leave it unchecked.
  const proto = valueAt(schema, ["properties", "__proto__"]);
  if (proto !== undefined) {
    const others = objectOr(schema.patternProperties);
    schema.patternProperties = { ...others, "^__proto__$": proto };
  }
}

function allowNull(schema: JsonObject): void {
  const { nullable, $schema, $defs, definitions, ...rest } = schema;
  delete schema.nullable;
  if (nullable !== true) return;
  for (const key of Object.keys(rest)) delete schema[key];
  schema.anyOf = [rest, { type: "null" }];
}

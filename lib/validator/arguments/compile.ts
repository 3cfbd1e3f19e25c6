import { Ajv, type Options, type ValidateFunction } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import { findExcess } from "../json/measure.ts";
import { forEachSubschema } from "../json/subschemas.ts";
import { canonicalJson, type JsonObject } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import { compileSchemaPattern } from "../pattern.ts";

export type CompiledSchema =
  { ok: true; validate: ValidateFunction; unenforcedPatterns: string[] } | { ok: false; error: string };

const OPTIONS: Options = {
  allErrors: true,
  verbose: true,
  ownProperties: true,
  strict: false,
  validateSchema: false,
  validateFormats: false,
  multipleOfPrecision: 9,
  logger: false,
};

/** Compiles one tool's schema on an Ajv of its own, so that two tools may share an `$id`. */
export function compileSchema(schema: JsonObject | boolean): CompiledSchema {
  if (findExcess(schema, LIMITS.requestBytes)) {
    return { ok: false, error: `it is not JSON, or is nested more than ${LIMITS.nesting} levels deep` };
  }
  const Dialect = dialectOf(schema);
  if (!Dialect) return { ok: false, error: "its $schema is not draft 4, 6, 7, 2019-09 or 2020-12" };

  const unenforced = new Set<string>();
  const regExp = (source: string) => {
    const regex = compileSchemaPattern(source);
    if (!regex) unenforced.add(source);
    // Ajv tells compiled patterns apart by their text.
    return { test: (text: string) => regex?.test(text) ?? true, toString: () => source };
  };
  try {
    const text = JSON.stringify(schema);
    const ajv = new Dialect({
      ...OPTIONS,
      // Loading the meta-schemas takes longer than compiling most tools, and few refer to them.
      meta: /"\$ref":"https?:\/\/json-schema\.org/.test(text),
      code: { regExp: Object.assign(regExp, { code: "re2" }) },
    });
    useLinearUniqueItems(ajv);
    ajv.removeKeyword("id");
    const copy: JsonObject | boolean = JSON.parse(text);
    forEachSubschema(copy, (subschema) => modernize(subschema, Dialect === Ajv2020));
    const validate = ajv.compile(copy);
    return { ok: true, validate, unenforcedPatterns: [...unenforced] };
  } catch (error) {
    return { ok: false, error: (error as Error).message };
  }
}

function dialectOf(schema: JsonObject | boolean): typeof Ajv | typeof Ajv2019 | typeof Ajv2020 | undefined {
  const uri = typeof schema === "boolean" ? undefined : schema.$schema;
  if (typeof uri !== "string" || /2020-12|json-schema\.org\/schema|openapis\.org/.test(uri)) return Ajv2020;
  if (uri.includes("2019-09")) return Ajv2019;
  return /draft-0[467]/.test(uri) ? Ajv : undefined;
}

/** Rewrites older and OpenAPI spellings, which Ajv refuses, to what they mean. */
function modernize(schema: JsonObject, is2020: boolean): void {
  delete schema.$async;
  if (schema.type === undefined) allowNull(schema);
  for (const [exclusive, bound] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const) {
    if (typeof schema[exclusive] === "boolean")
      schema[exclusive] = schema[exclusive] ? schema[bound] : undefined;
  }
  if (is2020 && Array.isArray(schema.items)) {
    Object.assign(schema, { prefixItems: schema.items, items: schema.additionalItems });
  }
  if (Array.isArray(schema.enum) && schema.enum.length === 0)
    Object.assign(schema, { enum: undefined, not: {} });
}

function allowNull(schema: JsonObject): void {
  const { nullable, $defs, definitions, ...rest } = schema;
  delete schema.nullable;
  if (nullable !== true) return;
  for (const key of Object.keys(rest)) delete schema[key];
  schema.anyOf = [rest, { type: "null" }];
}

/** Ajv compares every pair of objects, which takes minutes on arguments of the largest size. */
function useLinearUniqueItems(ajv: Ajv): void {
  ajv.removeKeyword("uniqueItems").addKeyword({
    keyword: "uniqueItems",
    type: "array",
    errors: false,
    validate: (wanted: boolean, items: unknown[]) =>
      !wanted || new Set(items.map(canonicalJson)).size === items.length,
  });
}

let metaValidator: Ajv2020 | undefined;

/** Why a schema cannot be used, if it cannot. Most schemas are cleared without being compiled. */
export function schemaProblem(schema: JsonObject): string | undefined {
  metaValidator ??= new Ajv2020({ strict: false, logger: false });
  const isPlain =
    !findExcess(schema, LIMITS.requestBytes) &&
    dialectOf(schema) !== undefined &&
    !/"\$(?:ref|dynamicRef|id|anchor)"|"nullable"/.test(JSON.stringify(schema));
  if (isPlain && metaValidator.validate("https://json-schema.org/draft/2020-12/schema", schema))
    return undefined;
  const compiled = compileSchema(schema);
  return compiled.ok ? undefined : compiled.error;
}

import type { Ajv, ErrorObject, Options } from "ajv";
import { isMultipleOf } from "../../base/json/numbers.ts";
import { forEachSubschema } from "../../base/json/subschemas.ts";
import { canonicalJson, isJsonObject, type JsonObject, objectOr } from "../../base/json/value.ts";
import { compileSchemaPattern } from "../../base/pattern.ts";
import { type AjvClass, modernize } from "./dialect.ts";
import { selectByTag } from "./tagged-unions.ts";

export type ErrorFinder = (value: unknown) => ErrorObject[];

export type CompileOptions = {
  /** Find every error, and only in the branch that a value's tag names, rather than stop at the first. */
  explain: boolean;
  /** How many `$ref`s one check may follow before it throws. */
  mostReferences: number;
};

const OPTIONS: Options = {
  verbose: true,
  ownProperties: true,
  strict: false,
  validateSchema: false,
  validateFormats: false,
  logger: false,
};

const COUNT_REFERENCES = "toolgate:metered";

/** Compiles a schema's JSON text on an Ajv of its own, so that two tools may share an `$id`. */
export function compileWithAjv(
  text: string,
  dialect: AjvClass,
  { explain, mostReferences }: CompileOptions,
): { errorsIn: ErrorFinder; unenforcedPatterns: string[] } {
  const ajv = new dialect({
    ...OPTIONS,
    allErrors: explain,
    // Loading the meta-schemas takes longer than compiling most tools, and few refer to them.
    meta: /"\$ref":"https?:\/\/json-schema\.org/.test(text),
    code: { regExp: Object.assign(linearRegExp, { code: "re2" }) },
  });
  ajv.removeKeyword("id");
  useLinearUniqueItems(ajv);
  useDecimalMultipleOf(ajv);
  // A union that refers to itself can take twice as long with each level of nesting.
  let followed = 0;
  ajv.addKeyword({
    keyword: COUNT_REFERENCES,
    before: "$ref",
    errors: false,
    validate() {
      if (++followed > mostReferences) throw new RangeError("they are too intricate for this tool's schema");
      return true;
    },
  });

  const root: JsonObject | boolean = JSON.parse(text);
  const subschemas: JsonObject[] = [];
  const unenforced = new Set<string>();
  forEachSubschema(root, (subschema) => {
    modernize(subschema, dialect);
    for (const source of waivePatterns(subschema)) unenforced.add(source);
    if (subschema.$ref !== undefined) subschema[COUNT_REFERENCES] = true;
    subschemas.push(subschema);
  });
  if (explain) for (const subschema of subschemas) selectByTag(subschema, root);

  const validate = ajv.compile(root);
  return {
    errorsIn(value) {
      followed = 0;
      return validate(value) ? [] : (validate.errors ?? []);
    },
    unenforcedPatterns: [...unenforced],
  };
}

/** A pattern that RE2 cannot run matches everything. */
function linearRegExp(source: string) {
  const regex = compileSchemaPattern(source);
  // Ajv tells compiled patterns apart by their text.
  return { test: (text: string) => regex?.test(text) ?? true, toString: () => source };
}

/**
 * Lists the patterns that RE2 cannot run. They match everything, which under `not` or `patternProperties`
 * would refuse valid arguments, so those uses are removed.
 */
function waivePatterns(schema: JsonObject): string[] {
  const waived = unrunnablePatterns(schema);
  const { patternProperties } = schema;
  if (isJsonObject(patternProperties)) {
    for (const source of waived) if (source in patternProperties) patternProperties[source] = true;
  }
  const negated: string[] = [];
  forEachSubschema(schema.not, (subschema) => negated.push(...unrunnablePatterns(subschema)));
  if (negated.length > 0) delete schema.not;
  return [...waived, ...negated];
}

function unrunnablePatterns({ pattern, patternProperties }: JsonObject): string[] {
  return [pattern, ...Object.keys(objectOr(patternProperties))].filter(
    (source): source is string => typeof source === "string" && !compileSchemaPattern(source),
  );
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

/** Ajv divides in binary, where 19.99 is no multiple of 0.01. */
function useDecimalMultipleOf(ajv: Ajv): void {
  ajv.removeKeyword("multipleOf").addKeyword({
    keyword: "multipleOf",
    type: "number",
    schemaType: "number",
    errors: false,
    validate: (step: number, value: number) => isMultipleOf(value, step),
  });
}

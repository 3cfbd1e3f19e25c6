import type { ErrorObject, Options } from "ajv";
import { mapExactNumbers, parseExact } from "../../base/json/exact.ts";
import { isExactNumber } from "../../base/json/numbers.ts";
import { allSubschemas, withDanglingReference } from "../../base/json/subschemas.ts";
import { type JsonObject, pointerKeys, valueAt } from "../../base/json/value.ts";
import type { Meter } from "../../base/regex/matcher.ts";
import { compileSchemaPattern } from "../../base/regex/schema-pattern.ts";
import { type AjvClass, modernize } from "./dialect.ts";
import { EXACT_KEYWORDS, type ExactValue, replaceKeywords, WHOLE_NUMBER } from "./exact-keywords.ts";
import { FORMATS } from "./formats.ts";
import { loosen } from "./leniency.ts";
import { selectByTag } from "./tagged-unions.ts";

/** `isPlain` vouches that the value holds no `ExactNumber`, which saves looking for one. */
export type ErrorFinder = (value: unknown, isPlain?: boolean) => ErrorObject[];

export type CompileOptions = {
  /** Find every error, and only in the branch that a value's tag names, rather than stop at the first. */
  explain: boolean;
  /** How many `$ref`s one check may follow before it throws. */
  mostReferences: number;
  /** Compare numbers by all their digits. It is slower, and needed once the schema or a value has an `ExactNumber`. */
  exact: boolean;
};

const OPTIONS: Options = {
  verbose: true,
  ownProperties: true,
  strict: false,
  validateSchema: false,
  formats: Object.fromEntries([...FORMATS].map(([name, { accepts }]) => [name, accepts])),
  logger: false,
};

const COUNT_REFERENCES = "toolgate:metered";
/** For all the patterns of one check that RE2 cannot run. Steps, not time, so that a verdict never varies. */
const MOST_PATTERN_STEPS = 10_000_000;

/** Compiles a schema's JSON text on an Ajv of its own, so that two tools may share an `$id`. */
export function compileWithAjv(
  text: string,
  dialect: AjvClass,
  { explain, mostReferences, exact }: CompileOptions,
): { errorsIn: ErrorFinder; unchecked: string[] } {
  let followed = 0;
  let patternSteps = 0;
  const meter: Meter = (steps) => {
    patternSteps += steps;
    if (patternSteps > MOST_PATTERN_STEPS) throw new RangeError("a text is too long for this tool's pattern");
  };
  const ajv = new dialect({
    ...OPTIONS,
    allErrors: explain,
    // Loading the meta-schemas takes longer than compiling most tools, and few refer to them.
    meta: /"\$ref":"https?:\/\/json-schema\.org/.test(text),
    code: { regExp: Object.assign((source: string) => meteredRegExp(source, meter), { code: "metered" }) },
  });
  ajv.removeKeyword("id");
  let checked: unknown;
  // A string is its own exact value. It may be a key, which has no pointer of its own.
  const exactValue: ExactValue = (rounded, pointer) =>
    typeof rounded === "string" ? rounded : valueAt(checked, pointerKeys(pointer));
  replaceKeywords(ajv, exact ? exactValue : undefined);
  // A union that refers to itself can take twice as long with each level of nesting.
  ajv.addKeyword({
    keyword: COUNT_REFERENCES,
    before: "$ref",
    errors: false,
    validate() {
      if (++followed > mostReferences) throw new RangeError("they are too intricate for this tool's schema");
      return true;
    },
  });

  const root: JsonObject | boolean = parseExact(text);
  const subschemas = allSubschemas(root, (subschema) => modernize(subschema, dialect));
  const unchecked = loosen(root, subschemas, withDanglingReference(root));
  for (const subschema of subschemas) {
    if (subschema.$ref !== undefined) subschema[COUNT_REFERENCES] = true;
    if (exact) prepareForExactNumbers(subschema);
  }
  if (explain) for (const subschema of subschemas) selectByTag(subschema, root);

  const validate = ajv.compile(root);
  return {
    errorsIn(value) {
      followed = 0;
      patternSteps = 0;
      if (!exact) return validate(value) ? [] : (validate.errors ?? []);
      checked = value;
      const errors = validate(mapExactNumbers(value, Number)) ? [] : (validate.errors ?? []);
      return errors.map((error) => ({ ...error, data: exactValue(error.data, error.instancePath) }));
    },
    unchecked,
  };
}

/** A pattern that cannot be read matches everything. */
function meteredRegExp(source: string, meter: Meter) {
  const pattern = compileSchemaPattern(source);
  // Ajv tells compiled patterns apart by their text.
  return { test: (text: string) => pattern?.(text, meter) ?? true, toString: () => source };
}

function prepareForExactNumbers(schema: JsonObject): void {
  const types = [schema.type].flat();
  if (types.includes("integer") && !types.includes("number")) schema[WHOLE_NUMBER] = true;
  // A count such as `maxLength` is as good when rounded.
  for (const [keyword, value] of Object.entries(schema))
    if (isExactNumber(value) && !(keyword in EXACT_KEYWORDS)) schema[keyword] = Number(value);
}

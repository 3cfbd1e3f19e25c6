import { Ajv2020 } from "ajv/dist/2020.js";
import { getOrCreate } from "../../base/collections.ts";
import { mapExactNumbers, markText, stringifyExact } from "../../base/json/exact.ts";
import { findExcess } from "../../base/json/measure.ts";
import type { JsonObject } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { RecentCache } from "../../base/recent-cache.ts";
import { type CompileOptions, compileWithAjv, type ErrorFinder } from "./ajv.ts";
import { type AjvClass, dialectOf } from "./dialect.ts";

/** `unchecked` has a sentence for each part of the schema that lets any value pass. */
export type CompiledSchema =
  { ok: true; errorsIn: ErrorFinder; unchecked: string[] } | { ok: false; error: string };

/** By text. An agent's catalogs differ in a few tools, and share the rest. */
const compiled = new RecentCache<CompiledSchema>(256);
const LONGEST_KEPT = 20_000;

const FIRST_ERROR = { explain: false, mostReferences: 1_000_000 };
const ALL_ERRORS = { explain: true, mostReferences: 10_000 };

/**
 * Whether a value is valid is decided by a check that stops at the first error. Finding all of them costs
 * far more, so that check is compiled only for a value that fails, and may give up.
 */
export function compileSchema(schema: JsonObject | boolean): CompiledSchema {
  if (findExcess(schema, LIMITS.requestBytes)) {
    return { ok: false, error: `it is not JSON, or is nested more than ${LIMITS.nesting} levels deep` };
  }
  const dialect = dialectOf(schema);
  if (!dialect) return { ok: false, error: "its $schema is not draft 4, 6, 7, 2019-09 or 2020-12" };
  const text = stringifyExact(schema);
  const compile = () => compileText(text, dialect);
  return text.length > LONGEST_KEPT ? compile() : getOrCreate(compiled, text, compile);
}

function compileText(text: string, dialect: AjvClass): CompiledSchema {
  const isExactSchema = markText(text) !== text;

  try {
    const compile = (options: Omit<CompileOptions, "exact">, exact: boolean) =>
      compileWithAjv(text, dialect, { ...options, exact });
    const usual = compile(FIRST_ERROR, isExactSchema);
    let firstExact: ErrorFinder | undefined;
    const explainers = new Map<boolean, ErrorFinder>();

    const errorsIn: ErrorFinder = (value, isPlain) => {
      const exact = isExactSchema || (!isPlain && holdsExactNumber(value));
      if (exact !== isExactSchema) firstExact ??= compile(FIRST_ERROR, true).errorsIn;
      const first = ((exact && firstExact) || usual.errorsIn)(value);
      if (first.length === 0) return first;
      try {
        const all = getOrCreate(explainers, exact, () => compile(ALL_ERRORS, exact).errorsIn)(value);
        return all.length > 0 ? all : first;
      } catch {
        return first;
      }
    };
    return { ok: true, errorsIn, unchecked: usual.unchecked };
  } catch (error) {
    return { ok: false, error: (error as Error).message };
  }
}

const holdsExactNumber = (value: unknown): boolean => mapExactNumbers(value, Number) !== value;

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
  const outcome = compileSchema(schema);
  return outcome.ok ? undefined : outcome.error;
}

import { Ajv2020 } from "ajv/dist/2020.js";
import { findExcess } from "../../base/json/measure.ts";
import type { JsonObject } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { type CompileOptions, compileWithAjv, type ErrorFinder } from "./ajv.ts";
import { dialectOf } from "./dialect.ts";

export type CompiledSchema =
  { ok: true; errorsIn: ErrorFinder; unenforcedPatterns: string[] } | { ok: false; error: string };

const FIRST_ERROR: CompileOptions = { explain: false, mostReferences: 1_000_000 };
const ALL_ERRORS: CompileOptions = { explain: true, mostReferences: 10_000 };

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
  const text = JSON.stringify(schema);

  let explain: ErrorFinder | undefined;
  const allErrorsIn: ErrorFinder = (value) => {
    try {
      explain ??= compileWithAjv(text, dialect, ALL_ERRORS).errorsIn;
      return explain(value);
    } catch {
      return [];
    }
  };

  try {
    const { errorsIn: firstErrorsIn, unenforcedPatterns } = compileWithAjv(text, dialect, FIRST_ERROR);
    const errorsIn: ErrorFinder = (value) => {
      const first = firstErrorsIn(value);
      const all = first.length > 0 ? allErrorsIn(value) : [];
      return all.length > 0 ? all : first;
    };
    return { ok: true, errorsIn, unenforcedPatterns };
  } catch (error) {
    return { ok: false, error: (error as Error).message };
  }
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

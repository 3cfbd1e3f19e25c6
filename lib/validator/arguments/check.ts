import type { ErrorObject } from "ajv";
import { getOrCreate } from "../../base/collections.ts";
import { isRoundedInteger } from "../../base/json/numbers.ts";
import type { JsonObject } from "../../base/json/value.ts";
import { clip } from "../../base/text.ts";
import type { ResolvedPolicy } from "../policy.ts";
import type { Issue, Rejected, Repair, Tool } from "../schema.ts";
import { type CompiledSchema, compileSchema } from "./compile.ts";
import { schemaIssues, unknownKeyIssues } from "./issues.ts";
import { type ParsedArguments, parseArguments, spellingsOf } from "./parse.ts";
import { repairValues } from "./repair.ts";
import { Shape } from "./shape.ts";

export type ArgumentsOutcome =
  | { ok: true; value: JsonObject; repairs: Repair[]; warnings: Issue[] }
  | { ok: false; code: Rejected["code"]; issues: Issue[]; repairs: Repair[] };

type ArgumentsChecker = (tool: Tool, input: unknown) => ArgumentsOutcome;

type Prepared = { schema: CompiledSchema; shape: Shape };

/**
 * Parses, validates and repairs arguments. Each tool's schema is compiled when it is first called.
 * `keepErrors` picks the schema's errors that count.
 */
export function createArgumentsChecker(
  policy: ResolvedPolicy,
  keepErrors?: (errors: ErrorObject[]) => ErrorObject[],
): ArgumentsChecker {
  const preparedFor = new WeakMap<Tool, Prepared>();

  function prepare(tool: Tool): Prepared {
    const compiled = compileSchema(tool.parameters ?? true);
    const schema =
      keepErrors && compiled.ok
        ? { ...compiled, errorsIn: (value: unknown) => keepErrors(compiled.errorsIn(value)) }
        : compiled;
    return { schema, shape: Shape.of(tool.parameters) };
  }

  return (tool, input) => {
    const parsed = parseArguments(input, policy.repairArguments);
    if (!parsed.ok) return refusal(parsed.code, parsed.message);
    if (!policy.gates.arguments)
      return { ok: true, value: parsed.value, repairs: parsed.repairs, warnings: [] };

    return checkSchema(parsed, getOrCreate(preparedFor, tool, prepare), policy);
  };
}

function checkSchema(
  parsed: ParsedArguments,
  { schema, shape }: Prepared,
  policy: ResolvedPolicy,
): ArgumentsOutcome {
  if (!schema.ok) return refusal("unusable-schema", `this tool's schema cannot be used: ${schema.error}`);
  const { errorsIn, unenforcedPatterns } = schema;
  let { value, repairs } = parsed;
  let errors = errorsIn(value);
  const spellings = errors.length > 0 && policy.repairArguments ? spellingsOf(parsed) : undefined;
  if (spellings) {
    const repaired = repairValues(value, errorsIn, spellings);
    // A repair that fits one branch of a union can break another, so there it must improve the result.
    const isDoubtful = errors.some(({ keyword }) => keyword === "anyOf" || keyword === "oneOf");
    const isBetter =
      repaired.errors.length < errors.length || repaired.repairs.some(({ kind }) => kind === "decoded");
    if (isBetter || !isDoubtful) {
      ({ value, errors } = repaired);
      repairs = [...repairs, ...repaired.repairs];
    }
  }

  const unknownKeys = shape.unknownKeys(value);
  const unknown = unknownKeys.length > 0 ? unknownKeyIssues(unknownKeys) : [];
  if (errors.length > 0 || (unknown.length > 0 && policy.unknownArguments === "reject")) {
    // Unknown names come first: they are often the cause of the missing ones.
    const reported = new Set(unknown.map(({ path }) => path));
    const issues = [...unknown, ...schemaIssues(errors).filter(({ path }) => !reported.has(path))];
    return { ok: false, code: "invalid-arguments", issues, repairs };
  }

  const warnings = unknown;
  for (const pattern of unenforcedPatterns) {
    warnings.push({ path: "", message: `the pattern ${pattern} is not enforced, because RE2 cannot run it` });
  }
  if (parsed.source !== undefined && /\d{16}/.test(parsed.source))
    warnings.push(...roundingWarnings(parsed, repairs));
  return { ok: true, value, repairs, warnings };
}

function roundingWarnings(parsed: ParsedArguments, repairs: readonly Repair[]): Issue[] {
  const repaired = new Set(repairs.map(({ path }) => path));
  return [...(spellingsOf(parsed) ?? [])]
    .filter(([path, digits]) => !repaired.has(path) && isRoundedInteger(digits))
    .map(([path, digits]) => ({
      path,
      message: `${clip(digits, 80)} has too many digits for a number, and was rounded; take it as a string`,
    }));
}

export function refusal(code: Rejected["code"], message: string): ArgumentsOutcome {
  return { ok: false, code, issues: [{ path: "", message }], repairs: [] };
}

import type { ErrorObject } from "ajv";
import { getOrCreate } from "../../base/collections.ts";
import type { JsonObject } from "../../base/json/value.ts";
import type { ResolvedPolicy } from "../policy.ts";
import type { Issue, Rejected, Repair, Tool } from "../schema.ts";
import { type CompiledSchema, compileSchema } from "./compile.ts";
import { isInventedDryRun } from "./dry-run.ts";
import { schemaIssues, unknownKeyIssues } from "./issues.ts";
import { markupIssues } from "./markup.ts";
import { isMisplaced, MOST_COMPARED } from "./misplaced.ts";
import { type ParsedArguments, parseArguments } from "./parse.ts";
import { repairArguments } from "./repair.ts";
import { Shape } from "./shape.ts";

export type ArgumentsOutcome =
  | { ok: true; value: JsonObject; repairs: Repair[]; warnings: Issue[] }
  | { ok: false; code: Rejected["code"]; issues: Issue[]; repairs: Repair[] };

type ArgumentsChecker = (tool: Tool, input: unknown) => ArgumentsOutcome;

type Prepared = { name: string; schema: CompiledSchema; shape: Shape };

/** These repairs bring values into view, and with them errors that were there all along. */
const RESHAPING: Repair["kind"][] = ["decoded", "renamed", "unwrapped"];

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
    return { name: tool.name, schema, shape: Shape.of(tool.parameters) };
  }

  return (tool, input) => {
    const parsed = parseArguments(input, policy.repairArguments);
    if (!parsed.ok) return refusal(parsed.code, parsed.message);
    if (!policy.gates.arguments)
      return { ok: true, value: parsed.value, repairs: parsed.repairs, warnings: [] };

    return checkSchema(parsed, getOrCreate(preparedFor, tool, prepare), policy);
  };
}

function checkSchema(parsed: ParsedArguments, tool: Prepared, policy: ResolvedPolicy): ArgumentsOutcome {
  const { name, schema, shape } = tool;
  if (!schema.ok) return refusal("unusable-schema", `this tool's schema cannot be used: ${schema.error}`);
  const { errorsIn, unchecked } = schema;
  let { value, repairs } = parsed;
  let errors = errorsIn(value, parsed.isPlain);
  const unknownAsSent = shape.unknownKeys(value);
  let unknownKeys = unknownAsSent;
  const mayRepair = policy.repairArguments && (errors.length > 0 || unknownKeys.length > 0);
  const repaired = mayRepair ? repairArguments(parsed, { name, shape, errorsIn }) : undefined;
  if (repaired) {
    // A repair that fits one branch of a union can break another, so there it must improve the result.
    const isDoubtful = errors.some(({ keyword }) => keyword === "anyOf" || keyword === "oneOf");
    const isBetter =
      repaired.errors.length < errors.length || repaired.repairs.some(({ kind }) => RESHAPING.includes(kind));
    if (isBetter || !isDoubtful) {
      ({ value, errors } = repaired);
      repairs = [...repairs, ...repaired.repairs];
      unknownKeys = shape.unknownKeys(value);
    }
  }

  const markup = markupIssues(value, shape);
  if (errors.length + unknownKeys.length + markup.length + unchecked.length === 0)
    return { ok: true, value, repairs, warnings: [] };

  const misplaced = new Set(unknownKeys.slice(0, MOST_COMPARED).filter(isMisplaced));
  const unknown = unknownKeyIssues(
    unknownKeys.filter((key) => misplaced.has(key) || !key.shape.invitesOthers),
  );
  const refusesUnknown =
    misplaced.size > 0 ||
    unknownKeys.some(isInventedDryRun) ||
    (unknown.length > 0 && policy.unknownArguments === "reject");
  if (errors.length > 0 || markup.length > 0 || refusesUnknown) {
    // Unknown names and markup come first: they are often the cause of the missing ones.
    const reported = new Set(unknown.map(({ path }) => path));
    // The model has to write the call again, so it also hears the names that were repaired.
    const renamed = unknownKeyIssues(
      unknownAsSent.filter((each) => each.shape.namesakesOf(each.key).length > 0),
    );
    const issues = [
      ...unknown,
      ...renamed.filter(({ path }) => !reported.has(path)),
      ...markup,
      ...schemaIssues(errors).filter(({ path }) => !reported.has(path)),
    ];
    return { ok: false, code: "invalid-arguments", issues, repairs };
  }
  const warnings = [...unknown, ...unchecked.map((message) => ({ path: "", message }))];
  return { ok: true, value, repairs, warnings };
}

export function refusal(code: Rejected["code"], message: string): ArgumentsOutcome {
  return { ok: false, code, issues: [{ path: "", message }], repairs: [] };
}

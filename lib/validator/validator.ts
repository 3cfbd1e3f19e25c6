import { type ArgumentsOutcome, createArgumentsChecker, refusal } from "./arguments/check.ts";
import { createCatalog } from "./catalog.ts";
import { createClassifier, type Intent, permits } from "./intents.ts";
import { type ResolvedPolicy, resolvePolicy, thresholdFor } from "./policy.ts";
import { readConfig } from "./read-config.ts";
import { badArguments, forbiddenTool, type Scope, tooEarly, unknownTool } from "./rejections.ts";
import type {
  Call,
  Config,
  Context,
  Ranking,
  Rejected,
  Repair,
  Suggestion,
  Tool,
  Verdict,
} from "./schema.ts";
import { createRanker, rankingOf } from "./scorers/ranker.ts";
import type { WorkspaceFile } from "./workspace-file.ts";

export type Classification = { intent: string | null; allowedTools: string[] | null };

export type Validator = {
  /** The policy in force, with every default filled in. */
  readonly policy: ResolvedPolicy;
  /** Passes a call through the gates. Synchronous; never throws. */
  check(call: Call, context?: Context): Verdict;
  /** The tools that a wrong name may mean, best first. */
  suggest(name: string, context?: Context): Suggestion[];
  /** The best scores for a name, those under the threshold too. */
  rank(name: string, context?: Context): Ranking;
  /** The intent of a message, and the tools that it allows. `null` stands for no intent, and for any tool. */
  classify(objective: string, previousIntent?: string): Classification;
};

export type ValidatorOptions = {
  /** By catalog name, the names under which the model knows tools that a provider made you rename. */
  wireNames?: ReadonlyMap<string, string>;
};

const RANKED = 50;
const UNRESTRICTED: Intent = { rule: undefined, allowed: undefined };

/**
 * Takes tools, rules and a policy, or a parsed workspace file.
 * @throws {ConfigError} when they are invalid.
 */
export function createValidator(source: Config | WorkspaceFile, options?: ValidatorOptions): Validator {
  return validatorFor(readConfig(source), options);
}

/** The same for a configuration that `readConfig` has checked. */
export function validatorFor(config: Config, options: ValidatorOptions = {}): Validator {
  const policy = resolvePolicy(config.policy);
  const catalog = createCatalog(config.tools, options.wireNames ?? new Map());
  const names = catalog.tools.map(({ name }) => name);
  const classify = createClassifier(config.intents ?? [], names, policy.unmatchedIntent);
  const ranker = createRanker(catalog.tools);
  const checkArguments = createArgumentsChecker(policy);

  function intentOf(context: Context | undefined): Intent {
    if (!policy.gates.intent || typeof context?.objective !== "string") return UNRESTRICTED;
    return classify(context.objective, context.previousIntent);
  }

  function queryFor(name: string, context: Context | undefined) {
    const { rule, allowed } = intentOf(context);
    const query = { name, policy, allowed, arguments: context?.arguments, recent: context?.succeeded };
    return { query, threshold: thresholdFor(policy, rule?.name) };
  }

  function rank(name: string, context?: Context): Ranking {
    const { query, threshold } = queryFor(name, context);
    const candidates = ranker({ ...query, limit: RANKED });
    return rankingOf(policy, threshold, candidates, query.allowed?.size ?? names.length);
  }

  function suggest(name: string, context?: Context): Suggestion[] {
    const { query, threshold } = queryFor(name, context);
    return ranker({ ...query, limit: policy.maxSuggestions, above: threshold }).filter(
      ({ score }) => score > threshold,
    );
  }

  function argumentsOf(tool: Tool, input: unknown): ArgumentsOutcome {
    try {
      return checkArguments(tool, input);
    } catch (error) {
      // A getter that throws, or a schema that refers to itself more often than can be followed.
      const cause = error instanceof Error ? error.message : "unknown cause";
      return refusal("malformed-arguments", `the arguments could not be checked: ${cause}`);
    }
  }

  function check(call: Call, context?: Context): Verdict {
    const name = typeof call?.name === "string" ? call.name : "";
    const scope: Scope = { catalog, policy, intent: intentOf(context) };

    const exact = catalog.find(name);
    const mended = !exact && policy.repairNames ? catalog.repairName(name) : undefined;
    const known = exact ?? mended?.tool;
    if (!known && policy.gates.name) {
      return unknownTool(name, suggest(name, { arguments: call?.arguments, ...context }), scope);
    }
    const tool = known ?? { name, parameters: {} };
    const nameRepairs = mended ? [mended.repair] : [];

    if (!permits(scope.intent, tool.name, known !== undefined))
      return after(nameRepairs, forbiddenTool(tool, scope));

    const args = argumentsOf(tool, call?.arguments);
    if (!args.ok) return after(nameRepairs, badArguments(tool, args, scope));
    const repairs = mended ? [...nameRepairs, ...args.repairs] : args.repairs;

    if (tool.requires && policy.gates.order) {
      const succeeded = Array.isArray(context?.succeeded) ? context.succeeded : [];
      const missing = tool.requires.filter((needed) => !succeeded.includes(needed));
      if (missing.length > 0) return after(repairs, tooEarly(tool, missing, scope));
    }
    return { ok: true, call: { name: tool.name, arguments: args.value }, repairs, warnings: args.warnings };
  }

  return {
    policy,
    check,
    suggest,
    rank,
    classify(objective, previousIntent) {
      const { rule, allowed } = classify(objective, previousIntent);
      return { intent: rule?.name ?? null, allowedTools: allowed ? [...allowed] : null };
    },
  };
}

function after(repairs: Repair[], rejected: Rejected): Rejected {
  return { ...rejected, repairs: [...repairs, ...rejected.repairs] };
}

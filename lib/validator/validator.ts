import { plural } from "../base/text.ts";
import type { Interpreter } from "../conversation/conversation.ts";
import { createFollower } from "../conversation/follow.ts";
import { createCatalog } from "./catalog.ts";
import type { Passage, RequestLimits } from "./gates/gate.ts";
import { createGates } from "./gates/index.ts";
import { factsOf } from "./gates/rules.ts";
import { createClassifier, type Intent } from "./intents/classifier.ts";
import type { Embed } from "./intents/embeddings.ts";
import { createInterpreter } from "./interpreter.ts";
import { type ResolvedPolicy, resolvePolicy, thresholdFor } from "./policy.ts";
import { readConfig } from "./read-config.ts";
import type { Facts } from "./rules/condition.ts";
import type {
  Call,
  Config,
  Context,
  IntentExplanation,
  Issue,
  KnownValue,
  Ranking,
  Suggestion,
  Verdict,
} from "./schema.ts";
import { createRanker, rankingOf } from "./scorers/ranker.ts";
import type { Query } from "./scorers/scorer.ts";
import type { WorkspaceFile } from "./workspace-file.ts";

export type Classification = {
  intent: string | null;
  allowedTools: string[] | null;
  /** Under the `meaning` matcher, why the intent could not be told. No tool is allowed then. */
  problem?: string;
};

export type Trace = { verdict: Verdict; references?: KnownValue[] } & Pick<
  Passage,
  "checked" | "invented" | "unchecked"
>;

export type Validator = {
  /** The policy in force, with every default filled in. */
  readonly policy: ResolvedPolicy;
  /** What a `Conversation` needs in order to be read by these tools, rules and policy. */
  readonly interpreter: Interpreter;
  /** Passes a call through the gates. Synchronous; never throws. */
  check(call: Call, context?: Context): Verdict;
  /** The same verdict, with what the gates found on the way. */
  trace(call: Call, context?: Context): Trace;
  /** What a call rule would read about this call, after any repairs. */
  factsOf(call: Call, context?: Context): Facts;
  /** The tools that a wrong name may mean, best first. */
  suggest(name: string, context?: Context): Suggestion[];
  /** The best scores for a name, those under the threshold too. */
  rank(name: string, context?: Context): Ranking;
  /** The intent of a message, and the tools that it allows. `null` stands for no intent, and for any tool. */
  classify(objective: string, previousIntent?: string): Classification;
  /** The same for a message or a call's context, with how it matched and each rule's score. */
  explainIntent(subject: string | Context): Classification & IntentExplanation;
  /**
   * Embeds what the `meaning` matcher needs for a message, for several, or for a call's context. It has nothing to
   * do under `words`. It rejects when there is no embedder or it fails; calls are then refused.
   */
  prepare(subject: string | readonly string[] | Context): Promise<void>;
};

export type ValidatorOptions = {
  /** By catalog name, the names under which the model knows tools that a provider made you rename. */
  wireNames?: ReadonlyMap<string, string>;
  /** For the `meaning` intent matcher. Validators that are given the same function share what it has embedded. */
  embed?: Embed;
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
export function validatorFor(
  config: Config,
  options: ValidatorOptions = {},
  limits: RequestLimits = {},
): Validator {
  const policy = resolvePolicy(config.policy);
  const catalog = createCatalog(config.tools, options.wireNames ?? new Map());
  const names = catalog.tools.map(({ name }) => name);
  const classifier = createClassifier(config.intents ?? [], names, policy, options.embed);
  const ranker = createRanker(catalog.tools);
  const interpreter = createInterpreter(catalog, classifier, policy);
  const follow = createFollower(interpreter);
  const callable =
    limits.callable && new Set(limits.callable.flatMap((name) => catalog.find(name)?.name ?? []));
  const passGates = createGates({
    ...limits,
    catalog,
    policy,
    rules: config.rules ?? [],
    interpreter,
    suggest,
    callable,
  });

  /** Derives from `messages` each field that the caller has not given. */
  function derived(given: Context | undefined, warnings: Issue[] = []): Context {
    if (given?.messages == null) return given ?? {};
    const { messages, ...fields } = given;
    const { conversation, unreadable } = follow(messages);
    if (unreadable > 0)
      warnings.push({ path: "", message: `Left out ${plural(unreadable, "message")} in no known format` });
    const stated = Object.entries(fields).filter(([, value]) => value !== undefined);
    return { ...conversation.context(), ...Object.fromEntries(stated) };
  }

  function intentOf(context: Context): Intent {
    const { objective } = context;
    const found = typeof objective === "string" ? classifier.classify(objective, context) : UNRESTRICTED;
    // With its gate off, an intent forbids nothing, but call rules can still read it.
    const intent = policy.gates.intent ? found : { ...found, allowed: undefined };
    if (!callable) return intent;
    return { ...intent, allowed: new Set([...callable].filter((name) => intent.allowed?.has(name) ?? true)) };
  }

  function queryFor(name: string, given: Context | undefined, limit: number): Query & { threshold: number } {
    const context = derived(given);
    const { rule, allowed } = intentOf(context);
    const threshold = thresholdFor(policy, policy.gates.intent ? rule?.name : undefined);
    return {
      name,
      policy,
      limit,
      allowed,
      threshold,
      arguments: context.arguments,
      recent: context.succeeded,
    };
  }

  function rank(name: string, context?: Context): Ranking {
    const query = queryFor(name, context, RANKED);
    return rankingOf(policy, query.threshold, ranker(query), query.allowed?.size ?? names.length);
  }

  function suggest(name: string, context?: Context): Suggestion[] {
    const query = queryFor(name, context, policy.maxSuggestions);
    query.above = query.threshold;
    return ranker(query).filter(({ score }) => score > query.threshold);
  }

  function pass(call: Call, given?: Context): { verdict: Verdict; passage: Passage } {
    const name = typeof call?.name === "string" ? call.name : "";
    const warnings: Issue[] = [];
    const context = derived(given, warnings);
    const passage: Passage = {
      call: { name, arguments: call?.arguments },
      context,
      intent: intentOf(context),
      tool: { name, parameters: {} },
      arguments: {},
      repairs: [],
      warnings,
      checked: [],
      references: [],
    };
    return { verdict: passGates(passage), passage };
  }

  function trace(call: Call, context?: Context): Trace {
    const { verdict, passage } = pass(call, context);
    const { checked, references, invented, unchecked } = passage;
    return {
      verdict,
      checked,
      references: references.length > 0 ? references : undefined,
      invented,
      unchecked,
    };
  }

  function explainIntent(subject: string | Context): Classification & IntentExplanation {
    const context = typeof subject === "string" ? { objective: subject } : derived(subject);
    const { objective } = context;
    // Where no user has spoken, there is nothing for a rule to restrict.
    if (typeof objective !== "string") {
      const { intentMatcher: matcher, exampleThreshold: threshold } = policy;
      return { ...classificationOf(UNRESTRICTED), matcher, threshold, scores: [] };
    }
    const intent = classifier.classify(objective, context);
    return { ...classificationOf(intent), ...classifier.explain(objective, context) };
  }

  async function prepare(subject: string | readonly string[] | Context): Promise<void> {
    if (policy.intentMatcher === "words") return;
    if (typeof subject === "string") return classifier.prepare([subject]);
    if (Array.isArray(subject)) {
      if (subject.every((each) => typeof each === "string")) return classifier.prepare(subject);
      throw new TypeError("`prepare` takes a text, a list of texts, or a context such as `{ messages }`.");
    }
    const { objective, conversation } = derived(subject as Context);
    await classifier.prepare(typeof objective === "string" ? [objective] : []);
    for (const earlier of conversation?.leanedOn() ?? []) {
      await classifier.prepare([earlier]);
      if (classifier.match(earlier).name !== undefined) break;
    }
  }

  return {
    policy,
    interpreter,
    check: (call, context) => pass(call, context).verdict,
    trace,
    factsOf: (call, context) => factsOf(pass(call, context).passage, { interpreter }),
    suggest,
    rank,
    classify: (objective, previousIntent) =>
      classificationOf(classifier.classify(objective, { previousIntent })),
    explainIntent,
    prepare,
  };
}

function classificationOf({ rule, allowed, problem }: Intent): Classification {
  return {
    intent: rule?.name ?? null,
    allowedTools: allowed ? [...allowed] : null,
    ...(problem && { problem }),
  };
}

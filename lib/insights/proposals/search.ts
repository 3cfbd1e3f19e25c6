import { addTo, byFrequency, getOrCreate, groupBy } from "../../base/collections.ts";
import { canonicalJson } from "../../base/json/value.ts";
import {
  choicesFor,
  FEWEST_FAILURES,
  limitsFor,
  MOST_VALUES,
  pairsOf,
  singlesIn,
  suspectsIn,
} from "./candidates.ts";
import { type Chance, chanceAmong } from "./evidence.ts";
import { type Observed, type Parameter, quotes } from "./observe.ts";
import { countConversations, has, hasFailed, hasWorked, type Pattern, type Trait } from "./pattern.ts";

/** A pattern, with the tools that it should hold for. */
export type FoundPattern = { traits: Trait[]; tools: string[] };

/** A pattern must fail this many times as often as it works. */
const FAILURES_PER_SUCCESS = 6;
/** The risk of a pattern that is only chance, shared among all that are looked at. The trial comes on top. */
const RISK = 0.05;
/** A further value joins a list of forbidden ones on less evidence than the first needed. */
const FURTHER_VALUE = { fewestFailures: 2, risk: 0.1 };
/** What a good call that is blocked costs, in failures caught. */
const COST_OF_BLOCKING = 3;
/**
 * How much more a pattern's failures count, to rank it. One that has caught several different values will also stop
 * mistakes that the log has not seen, and one that the errors quote is likelier the cause.
 */
const WEIGHTS = { reference: 4, general: 3, quoted: 1.25, usual: 1, presence: 0.8, pair: 0.6 };
const MOST_RANKED = 40;

/** A pattern, with the calls among which it was looked for: those of all tools, of one, or of a family. */
type Candidate = Pattern & { scope: readonly Observed[] };
type Families = ReadonlyMap<Parameter, Observed[][]>;

/** The patterns that these calls support, the most useful first. `explained` are the calls of earlier patterns. */
export function searchPatterns(calls: readonly Observed[], explained: readonly Observed[]): FoundPattern[] {
  const families = new Map(suspectsIn(calls).map((parameter) => [parameter, familiesOf(parameter, calls)]));
  const candidates = candidatesIn(calls, families);
  const chanceOf = chanceAmong(calls, explained);
  const singles = candidates.filter(({ traits }) => traits.length === 1).length;
  const isSupported = (each: Candidate) =>
    nearlyAlwaysFails(each) &&
    hasContrast(each) &&
    chanceOf(each) * (each.traits.length > 1 ? candidates.length : singles) < RISK;
  const best = byWorth(candidates.filter(isSupported)).slice(0, MOST_RANKED);
  const widened = byWorth(best.map((each) => withFurtherValues(each, chanceOf)));
  return widened.map((each) => ({ traits: each.traits, tools: toolsFor(each, families) }));
}

function candidatesIn(calls: readonly Observed[], families: Families): Candidate[] {
  const among = (scope: readonly Observed[], patterns: Pattern[]) =>
    patterns.map((each) => ({ ...each, scope }));
  const byTool = [...groupBy(calls, ({ tool }) => tool.name).values()];
  return [
    ...(byTool.length > 1 ? [calls, ...byTool] : byTool).flatMap((scope) => {
      const singles = singlesIn(scope);
      return among(scope, [...singles, ...pairsOf(singles.filter((each) => !nearlyAlwaysFails(each)))]);
    }),
    ...byTool.flatMap((own) => suspectsIn(own).flatMap((parameter) => among(own, limitsFor(parameter, own)))),
    ...[...families].flatMap(([parameter, all]) =>
      all.flatMap((own) => among(own, choicesFor(parameter, own))),
    ),
  ];
}

/** Besides the tools on which it failed, what is wrong with a value holds for the tools that share its parameter. */
function toolsFor({ traits: [trait, second], matched, scope }: Candidate, families: Families): string[] {
  const failing = namesIn(matched.filter(hasFailed));
  if (second || !trait || !("parameter" in trait) || trait.kind === "missing" || trait.kind === "given")
    return failing;
  const [searched, working] = [new Set(namesIn(scope)), namesIn(matched.filter(hasWorked))];
  const related = (families.get(trait.parameter) ?? [])
    .map(namesIn)
    .flatMap((names) => (names.some((name) => failing.includes(name)) ? names : []))
    .filter((name) => searched.has(name) && !working.includes(name));
  return [...new Set([...failing, ...related])];
}

/** The names of these calls' tools, the most called first. */
function namesIn(calls: readonly Observed[]): string[] {
  return byFrequency(calls.map(({ tool }) => tool.name));
}

/** The calls that pass a parameter, in groups of tools that have values in common: `status` may mean two things. */
function familiesOf(parameter: Parameter, calls: readonly Observed[]): Observed[][] {
  const passing = calls.filter(({ passed }) => passed.has(parameter));
  const heads = new Map<string, string>();
  const headOf = (name: string): string => (heads.has(name) ? headOf(heads.get(name) as string) : name);
  const firstTools = new Map<unknown, string>();
  for (const { tool, passed } of passing) {
    for (const value of passed.get(parameter)?.labels ?? []) {
      if (typeof value !== "string" || value === "") continue;
      const [own, other] = [headOf(tool.name), headOf(getOrCreate(firstTools, value, () => tool.name))];
      if (own !== other) heads.set(own, other);
    }
  }
  return [...groupBy(passing, ({ tool }) => headOf(tool.name)).values()];
}

function nearlyAlwaysFails({ matched }: Pick<Pattern, "matched">, fewest = FEWEST_FAILURES): boolean {
  const [failed, worked] = [
    countConversations(matched.filter(hasFailed)),
    countConversations(matched.filter(hasWorked)),
  ];
  return failed >= Math.max(fewest, FAILURES_PER_SUCCESS * worked);
}

function byWorth(patterns: readonly Candidate[]): Candidate[] {
  const worths = new Map(patterns.map((pattern) => [pattern, worthOf(pattern)]));
  return [...worths].sort(([, first], [, second]) => second - first).map(([pattern]) => pattern);
}

function worthOf({ traits, matched }: Pattern): number {
  const failures = matched.filter(hasFailed);
  const gain =
    countConversations(failures) - COST_OF_BLOCKING * countConversations(matched.filter(hasWorked));
  return gain * WEIGHTS[traits.length > 1 ? "pair" : standingOf(traits[0] as Trait, failures)];
}

function standingOf(trait: Trait, failures: readonly Observed[]): keyof typeof WEIGHTS {
  if (!("parameter" in trait)) return "usual";
  const areQuoted = (words: readonly unknown[]) =>
    2 * failures.filter((call) => words.some((word) => quotes(call, word))).length > failures.length;
  if (trait.kind === "values") return areQuoted(trait.values) ? "quoted" : "usual";
  if (trait.kind === "given") return "presence";
  if (trait.kind === "missing") return areQuoted([trait.parameter.name]) ? "quoted" : "presence";
  const values = new Set(failures.map(({ passed }) => canonicalJson(passed.get(trait.parameter)?.items)));
  return values.size < 2 ? "presence" : trait.kind === "reference" ? "reference" : "general";
}

/**
 * Whether the same tools have worked with the parameter given rightly: with another type, or a value that somebody
 * gave. For a pair, each of its traits must have worked without the other.
 */
function hasContrast({ traits, matched, scope }: Candidate): boolean {
  const tools = namesIn(matched.filter(hasFailed));
  const successes = scope.filter((call) => hasWorked(call) && tools.includes(call.tool.name));
  return traits.every((trait) =>
    trait.kind === "type" || trait.kind === "reference"
      ? successes.some((call) => call.passed.has(trait.parameter) && !has(call, trait))
      : traits.length === 1 ||
        successes.some((call) => traits.every((other) => has(call, other) === (other !== trait))),
  );
}

/** A value with the parameter's others that hardly ever work either, so that one rule has them all. */
function withFurtherValues(candidate: Candidate, chanceOf: Chance): Candidate {
  const { traits, scope } = candidate;
  const [trait, second] = traits;
  if (trait?.kind !== "values" || second) return candidate;
  const byValue = new Map<string | boolean, Observed[]>();
  for (const call of scope)
    for (const value of call.passed.get(trait.parameter)?.labels ?? []) addTo(byValue, value, call);
  const further = [...byValue]
    .filter(([, matched]) => nearlyAlwaysFails({ matched }, FURTHER_VALUE.fewestFailures))
    .filter(
      ([value, matched]) =>
        chanceOf({ traits: [{ ...trait, values: [value] }], matched }) < FURTHER_VALUE.risk,
    )
    .sort(([, one], [, other]) => other.length - one.length)
    .map(([value]) => value);
  const wider = { ...trait, values: [...new Set([...trait.values, ...further])].slice(0, MOST_VALUES) };
  return { traits: [wider], matched: scope.filter((call) => has(call, wider)), scope };
}

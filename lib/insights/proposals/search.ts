import { addTo, getOrCreate, groupBy } from "../../base/collections.ts";
import { type Chance, chanceAmong } from "./evidence.ts";
import { isWord, type Observed, type Parameter, quotes } from "./observe.ts";
import { conversationsIn, has, hasFailed, hasWorked, type Pattern, type Trait } from "./pattern.ts";

/** A pattern must fail in this many conversations, and this many times as often as it works. */
export const FEWEST_FAILURES = 3;
const FAILURES_PER_SUCCESS = 6;
/** The risk of a pattern that is only chance, shared among all that are looked at. The trial comes on top. */
const RISK = 0.05;
/** A further value joins a list of forbidden ones on less evidence than the first needed. */
const FURTHER_VALUE = { fewestFailures: 2, risk: 0.02 };
/** What one conversation with a good call blocked costs, in failures caught. */
const COST_OF_BLOCKING = 3;
const MOST = { traits: 300, pairs: 300, traitsInPairs: 24, values: 20, widened: 20 };

/** The patterns that these calls support, the most useful first. */
export function searchPatterns(calls: readonly Observed[]): Pattern[] {
  const byTool = [...groupBy(calls, ({ tool }) => tool.name).values()];
  const scopes = (byTool.length > 1 ? [calls, ...byTool] : byTool).map((scope) => {
    const singles = singlesIn(scope);
    return { scope, singles, pairs: pairsOf(singles) };
  });
  const chanceOf = chanceAmong(calls);
  const singles = scopes.reduce((count, each) => count + each.singles.length, 0);
  const pairs = scopes.reduce((count, each) => count + each.pairs.length, singles);

  const supported = scopes.flatMap(({ scope, ...found }) =>
    [...found.singles, ...found.pairs]
      .filter(nearlyAlwaysFails)
      .filter((pattern) => chanceOf(pattern) * (pattern.traits.length > 1 ? pairs : singles) < RISK)
      .map((pattern) => ({ scope, pattern, worth: worthOf(pattern) })),
  );
  return supported
    .sort((first, second) => second.worth - first.worth)
    .slice(0, MOST.widened)
    .map(({ scope, pattern }) => widened(pattern, scope, chanceOf))
    .map((pattern) => ({ pattern, worth: worthOf(pattern) }))
    .sort((first, second) => second.worth - first.worth)
    .map(({ pattern }) => pattern);
}

function nearlyAlwaysFails({ matched }: Pattern): boolean {
  const failed = conversationsIn(matched.filter(hasFailed));
  return (
    failed >= Math.max(FEWEST_FAILURES, FAILURES_PER_SUCCESS * conversationsIn(matched.filter(hasWorked)))
  );
}

/** A pair is narrow, and must catch far more to come first. A value that the errors quote is likelier the cause. */
function worthOf({ traits, matched }: Pattern): number {
  const failures = matched.filter(hasFailed);
  const gain = conversationsIn(failures) - COST_OF_BLOCKING * conversationsIn(matched.filter(hasWorked));
  const [trait] = traits;
  if (traits.length > 1) return gain / 2;
  if (trait?.kind !== "values") return gain * 1.25;
  const quoted = failures.filter((call) => trait.values.some((value) => quotes(call, value)));
  return gain * (1 + quoted.length / failures.length / 4);
}

/** The traits that come with failures in several conversations, whether or not they also come with successes. */
function singlesIn(scope: readonly Observed[]): Pattern[] {
  const failures = scope.filter(hasFailed);
  if (conversationsIn(failures) < FEWEST_FAILURES) return [];
  const successes = scope.filter(hasWorked);
  const usual = new Map<string, Set<Parameter>>();
  for (const { tool, passed } of successes) {
    const parameters = getOrCreate(usual, tool.name, () => new Set());
    for (const [parameter, { type }] of passed) if (type) parameters.add(parameter);
  }
  const repeating = new Map<Parameter, boolean>();
  const repeats = (parameter: Parameter) =>
    getOrCreate(repeating, parameter, () => valuesRepeat(parameter, successes));

  const seen = new Map<string, { trait: Trait; conversations: Set<unknown> }>();
  for (const call of failures) {
    for (const trait of traitsOf(call, usual.get(call.tool.name) ?? [], repeats))
      getOrCreate(seen, JSON.stringify(trait), () => ({ trait, conversations: new Set() })).conversations.add(
        call.conversation,
      );
  }
  const common = [...seen.values()]
    .filter(({ conversations }) => conversations.size >= FEWEST_FAILURES)
    .sort((first, second) => second.conversations.size - first.conversations.size)
    .slice(0, MOST.traits);
  // A parameter is only missing from a tool that takes it.
  const applies = (call: Observed, trait: Trait) =>
    trait.kind !== "missing" || usual.get(call.tool.name)?.has(trait.parameter);

  return [
    ...common.map(({ trait }) => ({
      traits: [trait],
      matched: scope.filter((call) => has(call, trait) && applies(call, trait)),
    })),
    ...[...new Set(common.flatMap(({ trait }) => ("parameter" in trait ? trait.parameter : [])))].flatMap(
      (parameter) => {
        const passing = scope.filter(({ passed }) => passed.has(parameter));
        return [...choicesFor(parameter, passing), ...limitsFor(parameter, passing)];
      },
    ),
  ];
}

function* traitsOf(
  { passed, isRepeat }: Observed,
  usual: Iterable<Parameter>,
  repeats: (parameter: Parameter) => boolean,
): Generator<Trait> {
  for (const [parameter, { type, labels, isUnheard }] of passed) {
    if (isUnheard) yield { kind: "reference", parameter };
    // Inside a list it matches no call, and only has the parameter looked at.
    yield { kind: "given", parameter };
    if (type) yield { kind: "type", parameter, type };
    for (const value of repeats(parameter) ? labels : [])
      yield { kind: "values", parameter, values: [value] };
  }
  for (const parameter of usual) if (!passed.has(parameter)) yield { kind: "missing", parameter };
  if (isRepeat) yield { kind: "repeat" };
}

/** A parameter whose good values hardly ever come twice holds ids or free text, whatever its name. */
function valuesRepeat(parameter: Parameter, successes: readonly Observed[]): boolean {
  const texts = successes
    .flatMap(({ passed }) => passed.get(parameter)?.items ?? [])
    .filter((item) => typeof item === "string");
  return new Set(texts).size <= Math.max(5, texts.length / 2);
}

/** A closed list, where a few words work and most others that were tried never do. */
function choicesFor(parameter: Parameter, passing: readonly Observed[]): Pattern[] {
  const itemsOf = ({ passed }: Observed) => passed.get(parameter)?.items ?? [];
  const worked = new Map<unknown, Observed[]>();
  for (const call of passing.filter(hasWorked)) for (const item of itemsOf(call)) addTo(worked, item, call);
  const values = [...worked.keys()];
  if (!values.every(isWord) || values.length < 2 || values.length > MOST.values) return [];
  if (passing.some(({ passed }) => passed.get(parameter)?.isId)) return [];
  const wrong = new Set(
    passing.flatMap(itemsOf).filter((item) => typeof item === "string" && !worked.has(item)),
  );
  if (wrong.size < Math.max(FEWEST_FAILURES, values.length)) return [];

  // `status` is one list only if its tools have values in common.
  const toolsByValue = [...worked.values()].map((calls) => new Set(calls.map(({ tool }) => tool.name)));
  const tools = new Set(toolsByValue.flatMap((names) => [...names]));
  const sharing = new Set(toolsByValue.flatMap((names) => (names.size > 1 ? [...names] : [])));
  if (tools.size > 1 && sharing.size < tools.size) return [];

  // The list would have lacked a value that worked in one conversation only, so that call counts as blocked.
  const isNew = (call: Observed) => (item: unknown) =>
    !worked.get(item)?.some(({ conversation }) => conversation !== call.conversation);
  const matched = passing.filter((call) => itemsOf(call).some(isNew(call)));
  return [{ traits: [{ kind: "choices", parameter, values: values.sort() }], matched }];
}

/** Numbers past all that worked. The limit is the one that an error states, or else the first that failed. */
function limitsFor(parameter: Parameter, passing: readonly Observed[]): Pattern[] {
  const successes = passing.filter(hasWorked);
  if (passing.some(({ passed }) => passed.get(parameter)?.isId)) return [];
  return ([1, -1] as const).flatMap((sign): Pattern[] => {
    const numbersOf = ({ passed }: Observed) =>
      (passed.get(parameter)?.items ?? []).flatMap((item) => (typeof item === "number" ? sign * item : []));
    const good = successes.flatMap(numbersOf);
    if (good.length < FEWEST_FAILURES) return [];
    const last = good.reduce((most, n) => Math.max(most, n));
    const matched = passing.filter((call) => numbersOf(call).some((n) => n > last));
    if (matched.length === 0) return [];
    const first = matched
      .flatMap(numbersOf)
      .reduce((least, n) => (n > last ? Math.min(least, n) : least), Number.MAX_VALUE);
    const statedBy = ({ error = "" }: Observed) =>
      (error.match(/-?\d+(?:\.\d+)?/g) ?? []).map((n) => sign * Number(n));
    const stated = statedBy(matched[0] as Observed).find(
      (n) => n >= last && n < first && matched.every((call) => statedBy(call).includes(n)),
    );
    const operator = `${sign > 0 ? ">" : "<"}${stated === undefined ? "=" : ""}` as const;
    const [limit, safe] = [sign * (stated ?? first), sign * (stated ?? last)];
    return [{ traits: [{ kind: "limit", parameter, operator, limit, safe }], matched }];
  });
}

/** Two traits of different parameters that come together in failures, where neither is enough alone. */
function pairsOf(singles: readonly Pattern[]): Pattern[] {
  const parts = singles.filter(
    (single) =>
      ["values", "missing", "given"].includes(single.traits[0]?.kind ?? "") && !nearlyAlwaysFails(single),
  );
  const partsByCall = new Map<Observed, number[]>();
  for (const [place, { matched }] of parts.entries())
    for (const call of matched.filter(hasFailed)) addTo(partsByCall, call, place);
  const together = new Map<number, Set<unknown>>();
  for (const [{ conversation }, all] of partsByCall) {
    const places = all.slice(0, MOST.traitsInPairs);
    for (const [at, first] of places.entries())
      for (const second of places.slice(at + 1))
        getOrCreate(together, first * parts.length + second, () => new Set()).add(conversation);
  }
  return [...together]
    .filter(([, conversations]) => conversations.size >= FEWEST_FAILURES)
    .sort(([, first], [, second]) => second.size - first.size)
    .slice(0, MOST.pairs)
    .flatMap(([key]) => {
      const both = [parts[Math.floor(key / parts.length)], parts[key % parts.length]] as [Pattern, Pattern];
      const traits = both.flatMap((part) => part.traits);
      if (new Set(traits.map((trait) => "parameter" in trait && trait.parameter)).size < 2) return [];
      const [fewer, more] = both.toSorted(
        (first, second) => first.matched.length - second.matched.length,
      ) as typeof both;
      return {
        traits,
        matched: fewer.matched.filter((call) => more.traits.every((trait) => has(call, trait))),
      };
    });
}

/** The pattern with the parameter's other values that never work either, so that one rule has them all. */
function widened(pattern: Pattern, scope: readonly Observed[], chanceOf: Chance): Pattern {
  const trait = pattern.traits.findLast(({ kind }) => kind === "values");
  if (trait?.kind !== "values") return pattern;
  const others = pattern.traits.filter((each) => each !== trait);
  const within = scope.filter((call) => others.every((other) => has(call, other)));
  const byValue = new Map<string | boolean, Observed[]>();
  for (const call of within)
    for (const value of call.passed.get(trait.parameter)?.labels ?? []) addTo(byValue, value, call);
  const further = [...byValue]
    .filter(
      ([, matched]) => matched.every(hasFailed) && conversationsIn(matched) >= FURTHER_VALUE.fewestFailures,
    )
    .filter(
      ([value, matched]) =>
        chanceOf({ traits: [...others, { ...trait, values: [value] }], matched }) < FURTHER_VALUE.risk,
    )
    .sort(([, first], [, second]) => second.length - first.length)
    .map(([value]) => value);
  const wider = { ...trait, values: [...new Set([...trait.values, ...further])].slice(0, MOST.values) };
  return { traits: [...others, wider], matched: within.filter((call) => has(call, wider)) };
}

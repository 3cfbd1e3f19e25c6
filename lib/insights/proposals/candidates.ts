import { addTo, getOrCreate, groupBy } from "../../base/collections.ts";
import { isWord, type Observed, type Parameter } from "./observe.ts";
import { countConversations, has, hasFailed, hasWorked, type Pattern, type Trait } from "./pattern.ts";

// Patterns that come with failures. Whether they also come with successes, or by chance, is for the search to weigh.

/** A pattern must fail in this many conversations. */
export const FEWEST_FAILURES = 3;
export const MOST_VALUES = 20;
const MOST = { traits: 300, pairs: 300, traitsInPairs: 24, missing: 30, unseenShare: 0.15 };

const itemsOf = ({ passed }: Observed, parameter: Parameter) => passed.get(parameter)?.items ?? [];

/** Counts the conversations under each key, and gives the commonest of those that have enough. */
function commonest<Key>(sightings: Iterable<readonly [Key, Observed]>, most: number): Key[] {
  const seen = new Map<Key, Set<unknown>>();
  for (const [key, { conversation }] of sightings) getOrCreate(seen, key, () => new Set()).add(conversation);
  return [...seen]
    .filter(([, { size }]) => size >= FEWEST_FAILURES)
    .sort(([, first], [, second]) => second.size - first.size)
    .slice(0, most)
    .map(([key]) => key);
}

function commonParameters(calls: readonly Observed[], most: number): Parameter[] {
  return commonest(
    calls.flatMap((call) => [...call.passed.keys()].map((key) => [key, call] as const)),
    most,
  );
}

/** The parameters that failed calls often pass. */
export function suspectsIn(calls: readonly Observed[]): Parameter[] {
  return commonParameters(calls.filter(hasFailed), MOST.traits);
}

/** The traits that a failed call has by itself. */
export function singlesIn(calls: readonly Observed[]): Pattern[] {
  const failures = calls.filter(hasFailed);
  if (countConversations(failures) < FEWEST_FAILURES) return [];
  const successes = calls.filter(hasWorked);
  // A parameter can only be missing from a tool that takes it.
  const usual = new Map(
    [...groupBy(successes, ({ tool }) => tool.name)].map(([name, own]) => [
      name,
      commonParameters(own, MOST.missing),
    ]),
  );
  const nameable = new Set(suspectsIn(failures).filter((parameter) => valuesRecur(parameter, successes)));

  function* traitsOf({ tool, passed, isRepeat, isEmpty }: Observed): Generator<Trait> {
    for (const [parameter, { type, labels, isUnheard }] of passed) {
      if (isUnheard) yield { kind: "reference", parameter };
      for (const value of nameable.has(parameter) ? labels : [])
        yield { kind: "values", parameter, values: [value] };
      if (type) yield* [{ kind: "given", parameter } as const, { kind: "type", parameter, type } as const];
    }
    for (const parameter of usual.get(tool.name) ?? [])
      if (!passed.has(parameter)) yield { kind: "missing", parameter };
    if (isRepeat) yield { kind: "repeat" };
    if (isEmpty) yield { kind: "empty" };
  }
  const traits = new Map<string, Trait>();
  const sightings = failures.flatMap((call) =>
    [...traitsOf(call)].map(
      (trait) => [getOrCreate(traits, JSON.stringify(trait), () => trait), call] as const,
    ),
  );
  return commonest(sightings, MOST.traits).map((trait) => ({
    traits: [trait],
    matched: calls.filter(
      (call) =>
        has(call, trait) &&
        (trait.kind !== "missing" || usual.get(call.tool.name)?.includes(trait.parameter)),
    ),
  }));
}

/** A parameter whose good values hardly ever come twice holds ids or free text, whatever its name. */
function valuesRecur(parameter: Parameter, successes: readonly Observed[]): boolean {
  const texts = successes
    .flatMap((call) => itemsOf(call, parameter))
    .filter((item) => typeof item === "string");
  return new Set(texts).size <= Math.max(5, texts.length / 2);
}

/** Two of these traits, of different parameters, that come together in failures. */
export function pairsOf(singles: readonly Pattern[]): Pattern[] {
  const parts = singles.filter(({ traits }) =>
    traits.every(({ kind }) => /^(?:values|missing|given)$/.test(kind)),
  );
  const placesByCall = new Map<Observed, number[]>();
  for (const [place, { matched }] of parts.entries())
    for (const call of matched.filter(hasFailed)) addTo(placesByCall, call, place);
  const parameters = parts.map(({ traits: [trait] }) => trait && "parameter" in trait && trait.parameter);
  function* sightings(): Generator<[number, Observed]> {
    for (const [call, all] of placesByCall) {
      const places = all.slice(0, MOST.traitsInPairs);
      for (const [at, first] of places.entries())
        for (const second of places.slice(at + 1))
          if (parameters[first] !== parameters[second]) yield [first * parts.length + second, call];
    }
  }
  const members = new Map<Pattern, Set<Observed>>();
  return commonest(sightings(), MOST.pairs).map((key) => {
    const [first, second] = [parts[Math.floor(key / parts.length)], parts[key % parts.length]] as [
      Pattern,
      Pattern,
    ];
    const inFirst = getOrCreate(members, first, ({ matched }) => new Set(matched));
    return {
      traits: [...first.traits, ...second.traits],
      matched: second.matched.filter((call) => inFirst.has(call)),
    };
  });
}

/** A closed list, where a few words work and models try many others that never do. `passing` all have the parameter. */
export function choicesFor(parameter: Parameter, passing: readonly Observed[]): Pattern[] {
  const worked = new Map<unknown, unknown[]>();
  for (const call of passing.filter(hasWorked))
    for (const item of itemsOf(call, parameter)) addTo(worked, item, call.conversation);
  const values = [...worked.keys()];
  if (values.length < 2 || values.length > MOST_VALUES || !values.every(isWord)) return [];
  // Capitalised words that always come from the conversation are names, such as people's, and there are always more.
  const areHeard = !passing.some((call) => hasWorked(call) && call.passed.get(parameter)?.isUnheard);
  if (areHeard && values.every((value) => /^\p{Lu}\p{Ll}/u.test(value))) return [];
  const tried = passing.flatMap(({ passed }) => passed.get(parameter)?.labels ?? []);
  if (new Set(tried.filter((value) => !worked.has(value))).size < Math.max(2, values.length / 2)) return [];
  // The list would have lacked a value that worked in one conversation only, so that call counts as blocked.
  const matched = passing.filter((call) =>
    itemsOf(call, parameter).some((item) => !worked.get(item)?.some((other) => other !== call.conversation)),
  );
  // As Good and Turing found, that share of the good calls is also the share that will bring a value not seen yet.
  const [rare, all] = [matched, passing].map((calls) => countConversations(calls.filter(hasWorked))) as [
    number,
    number,
  ];
  if (rare + 1 > MOST.unseenShare * all) return [];
  return [{ traits: [{ kind: "choices", parameter, values: values.sort() }], matched }];
}

/** Numbers past all that worked. The limit is the one that the errors state, or else the first number that failed. */
export function limitsFor(parameter: Parameter, calls: readonly Observed[]): Pattern[] {
  return ([1, -1] as const).flatMap((sign): Pattern[] => {
    const numbersOf = (call: Observed) =>
      call.passed.get(parameter)?.isId
        ? []
        : itemsOf(call, parameter).flatMap((item) => (typeof item === "number" ? sign * item : []));
    const good = calls.filter(hasWorked).flatMap(numbersOf);
    if (good.length < FEWEST_FAILURES) return [];
    const last = good.reduce((most, n) => Math.max(most, n));
    const matched = calls.filter((call) => numbersOf(call).some((n) => n > last));
    const [first] = matched
      .flatMap(numbersOf)
      .filter((n) => n > last)
      .sort((a, b) => a - b);
    if (first === undefined) return [];
    const [stated] = matched
      .map(({ error = "" }) => (error.match(/-?\d+(?:\.\d+)?/g) ?? []).map((n) => sign * Number(n)))
      .reduce((common, numbers) => common.filter((n) => numbers.includes(n)))
      .filter((n) => n >= last && n < first);
    const operator = `${sign > 0 ? ">" : "<"}${stated === undefined ? "=" : ""}` as const;
    const [limit, safe] = [sign * (stated ?? first), sign * (stated ?? last)];
    return [{ traits: [{ kind: "limit", parameter, operator, limit, safe }], matched }];
  });
}

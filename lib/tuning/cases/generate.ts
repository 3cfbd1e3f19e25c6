import { LIMITS } from "../../base/limits.ts";
import { type Random, seededRandom } from "../../base/random.ts";
import { callableTools } from "../../validator/catalog.ts";
import type { Tool } from "../../validator/schema.ts";
import type { LabelledCase } from "../../workspace/cases.ts";
import { type Damage, damagesFor } from "./damage.ts";
import { unmatchedNamesFor } from "./no-match.ts";

const NO_MATCH = "no-match";
const NO_MATCH_SHARE = 0.15;

type Draw = { called: string; kind: string };

/**
 * Damages the catalog's names, and invents some that match nothing. No name comes twice, since a repeat
 * would pass for more evidence: a catalog too small for `count` gives fewer cases.
 */
export function generateCases(
  catalog: readonly Tool[],
  { seed, count }: { seed: number; count: number },
): LabelledCase[] {
  const tools = callableTools(catalog);
  const damages = damagesFor(tools);
  const { near, far } = unmatchedNamesFor(tools);
  const random = seededRandom(seed);
  const taken = new Set(catalog.flatMap(({ name, aliases = [] }) => [name, ...aliases]));

  function* distinct(kind: string, names: Iterable<string>): Generator<Draw> {
    for (const called of names) {
      if (taken.has(called) || called.length > LIMITS.toolNameLength) continue;
      taken.add(called);
      yield { called, kind };
    }
  }

  const faults = roundRobin(
    Object.entries(damages).map(([kind, damage]) => distinct(kind, namesBy(damage, tools, random))),
  );
  const misses = roundRobin(
    [namesBy(near, tools, random), random.shuffled(far)].map((names) => distinct(NO_MATCH, names)),
  );

  const cases: LabelledCase[] = [];
  // Labelling drops a few draws, which the next round makes up for.
  while (cases.length < count) {
    const missed = cases.filter(({ kind }) => kind === NO_MATCH).length;
    const draws = drawMixed(faults, misses, cases.length, missed, count);
    if (draws.length === 0) break;
    const sourceTools = sourceToolsOf(draws, tools, Object.values(damages));
    for (const { called, kind } of draws) {
      const expected = [...(sourceTools.get(called) ?? [])];
      if (expected.length > (kind === NO_MATCH ? 0 : LIMITS.acceptableTools)) continue;
      cases.push({ id: `synthetic-${cases.length + 1}`, called, expected, kind, origin: "synthetic" });
    }
  }
  return cases;
}

/** Draws until there are `count` in all, with misses at their share, or until the faults run out. */
function drawMixed(
  faults: Iterator<Draw>,
  misses: Iterator<Draw>,
  drawn: number,
  missed: number,
  count: number,
): Draw[] {
  const draws: Draw[] = [];
  for (let size = drawn + 1, missCount = missed; size <= count; size++) {
    const miss = missCount < Math.floor(size * NO_MATCH_SHARE) ? misses.next() : undefined;
    const next = miss && !miss.done ? miss : faults.next();
    if (next.done) break;
    if (next === miss) missCount++;
    draws.push(next.value);
  }
  return draws;
}

/** For each drawn name, the tools that it could have come from. They become its label. */
function sourceToolsOf(draws: readonly Draw[], tools: readonly Tool[], damages: readonly Damage[]) {
  const sourceTools = new Map(draws.map(({ called }) => [called, new Set<string>()]));
  for (const tool of tools) {
    for (const damage of damages) for (const name of damage(tool)) sourceTools.get(name)?.add(tool.name);
  }
  return sourceTools;
}

/** One damaged name from each tool, then a second from each, and so on. */
function namesBy(damage: Damage, tools: readonly Tool[], random: Random): Iterable<string> {
  function* namesOf(tool: Tool): Generator<string> {
    yield* random.shuffled(damage(tool));
  }
  return roundRobin(random.shuffled(tools).map(namesOf));
}

function* roundRobin<Item>(sources: readonly Iterator<Item>[]): Generator<Item> {
  const queue = [...sources];
  for (const source of queue) {
    const next = source.next();
    if (next.done) continue;
    queue.push(source);
    yield next.value;
  }
}

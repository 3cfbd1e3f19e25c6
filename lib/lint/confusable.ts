import { CONFUSABLE } from "./findings.ts";
import { type NameProfile, profilesOf, type Similarity, similarity } from "./similarity.ts";

/** When `isReadWrite`, `first` reads and `second` writes, so that a slip between them changes something. */
export type Pair = Similarity & { first: string; second: string; isReadWrite: boolean };

export type Confusion = {
  /** The worst pairs: read/write pairs first, then by score. */
  pairs: Pair[];
  /** How many pairs were found, those left out of `pairs` too. */
  found: number;
  /** Whether every name was compared with every other. */
  isExhaustive: boolean;
  /** A grid that compares the names in the worst pairs with one another. */
  heatMap: { names: string[]; cells: Pair[][] };
};

const MOST_PAIRS = 1_000;
const MOST_MAPPED = 20;
const MOST_COMPARED_IN_FULL = 1_000;
const NEIGHBOURS = 8;
const MOST_KEYED_WORDS = 8;

export function findConfusable(names: readonly string[], mostInFull = MOST_COMPARED_IN_FULL): Confusion {
  const profiles = profilesOf(names);
  const isExhaustive = names.length <= mostInFull;
  const found = new Map<number, Pair>();
  (isExhaustive ? forEveryPair : forNeighbours)(profiles, (low, high) => {
    const [first, second] = [profiles[low] as NameProfile, profiles[high] as NameProfile];
    if (similarity(first, second).score >= CONFUSABLE)
      found.set(low * names.length + high, pairOf(first, second));
  });
  const pairs = [...found.values()].sort(worstFirst).slice(0, MOST_PAIRS);
  return { pairs, found: found.size, isExhaustive, heatMap: heatMapOf(profiles, pairs) };
}

function pairOf(one: NameProfile, other: NameProfile): Pair {
  const isReadWrite = !!one.verb && !!other.verb && one.verb.effect !== other.verb.effect;
  const [first, second] = isReadWrite && one.verb?.effect === "write" ? [other, one] : [one, other];
  return { first: first.name, second: second.name, isReadWrite, ...similarity(one, other) };
}

function worstFirst(one: Pair, other: Pair): number {
  return (
    Number(other.isReadWrite) - Number(one.isReadWrite) ||
    other.score - one.score ||
    compare(one.first, other.first) ||
    compare(one.second, other.second)
  );
}

function compare(one: string, other: string): number {
  return one < other ? -1 : Number(one > other);
}

type Visit = (low: number, high: number) => void;

function forEveryPair({ length }: readonly NameProfile[], visit: Visit): void {
  for (let high = 1; high < length; high++) for (let low = 0; low < high; low++) visit(low, high);
}

/**
 * Avoids comparing every pair in a large catalog. Names are sorted by their spelling forwards, backwards and
 * with one word left out, and each is compared only with its neighbours.
 */
function forNeighbours(profiles: readonly NameProfile[], visit: Visit): void {
  const entries = profiles.flatMap(({ squashed, weights }, index) => {
    const words = [...weights.keys()];
    const keys = [
      `>${squashed}`,
      `<${[...squashed].reverse().join("")}`,
      words.join(" "),
      ...words.slice(0, MOST_KEYED_WORDS).map((left) => words.filter((word) => word !== left).join(" ")),
    ];
    return keys.map((key) => ({ key, index }));
  });
  entries.sort((one, other) => compare(one.key, other.key));
  entries.forEach(({ index }, at) => {
    for (const other of entries.slice(at + 1, at + 1 + NEIGHBOURS)) {
      if (other.index !== index) visit(Math.min(index, other.index), Math.max(index, other.index));
    }
  });
}

function heatMapOf(profiles: readonly NameProfile[], pairs: readonly Pair[]): Confusion["heatMap"] {
  const chosen = new Set<string>();
  for (const { first, second } of pairs) if (chosen.size <= MOST_MAPPED - 2) chosen.add(first).add(second);
  const mapped = profiles
    .filter(({ name }) => profiles.length <= MOST_MAPPED || chosen.has(name))
    .sort((one, other) => compare(one.subject, other.subject) || compare(one.name, other.name));
  return {
    names: mapped.map(({ name }) => name),
    cells: mapped.map((row) => mapped.map((column) => pairOf(row, column))),
  };
}

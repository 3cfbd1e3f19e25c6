export type Random = {
  /** A whole number from 0 up to, but not including, the bound. */
  below(bound: number): number;
  shuffled<Item>(items: readonly Item[]): Item[];
};

/** A generator whose draws depend on nothing but its seeds. */
export function seededRandom(...seeds: (string | number)[]): Random {
  let state = 0x811c9dc5;
  for (const char of seeds.join("\n")) state = Math.imul(state ^ char.charCodeAt(0), 0x01000193);

  function below(bound: number): number {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return Math.floor(((Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32) * bound);
  }

  function shuffled<Item>(items: readonly Item[]): Item[] {
    return items
      .map((item) => ({ item, place: below(2 ** 32) }))
      .sort((first, second) => first.place - second.place)
      .map(({ item }) => item);
  }

  return { below, shuffled };
}

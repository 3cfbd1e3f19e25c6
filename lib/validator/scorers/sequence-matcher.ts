export type Block = { a: number; b: number; size: number };

/** From this length on, characters that are very common in the second text cannot start a match. */
const POPULARITY_FROM = 200;

/**
 * The Ratcliff–Obershelp comparison with the results of CPython's `SequenceMatcher(None, a, b)`, its ties
 * and its "autojunk" rule included. `b` is indexed once, and can then be compared with any `a`.
 */
export class SequenceMatcher {
  /** The first code unit of each character of `b`. */
  readonly codes: number[];
  private readonly b: string[];
  private readonly positions = new Map<string, number[]>();

  constructor(b: string) {
    this.b = [...b];
    this.codes = this.b.map((char) => char.charCodeAt(0));
    this.b.forEach((char, index) => {
      const found = this.positions.get(char);
      if (found) found.push(index);
      else this.positions.set(char, [index]);
    });
    if (this.b.length < POPULARITY_FROM) return;
    const most = Math.floor(this.b.length / 100) + 1;
    for (const [char, found] of this.positions) if (found.length > most) this.positions.delete(char);
  }

  /** The stretches that the texts share, in order. `a` is a list of code points. */
  blocks(a: readonly string[]): Block[] {
    const blocks: Block[] = [];
    const visit = (aFrom: number, aTo: number, bFrom: number, bTo: number): void => {
      if (aFrom >= aTo || bFrom >= bTo) return;
      const block = this.longest(a, aFrom, aTo, bFrom, bTo);
      if (block.size === 0) return;
      visit(aFrom, block.a, bFrom, block.b);
      blocks.push(block);
      visit(block.a + block.size, aTo, block.b + block.size, bTo);
    };
    visit(0, a.length, 0, this.b.length);
    return blocks;
  }

  ratio(a: readonly string[]): number {
    const total = a.length + this.b.length;
    return total === 0 ? 1 : (2 * this.blocks(a).reduce((sum, block) => sum + block.size, 0)) / total;
  }

  private longest(a: readonly string[], aFrom: number, aTo: number, bFrom: number, bTo: number): Block {
    const best = { a: aFrom, b: bFrom, size: 0 };
    // The lengths of the matches that end at each place in `b`, for the previous character of `a` and this one.
    let previous: number[] = [];
    for (let i = aFrom; i < aTo; i++) {
      const current: number[] = [];
      for (const j of this.positions.get(a[i] as string) ?? []) {
        if (j < bFrom) continue;
        if (j >= bTo) break;
        const size = (previous[j] ?? 0) + 1;
        current[j + 1] = size;
        if (size > best.size) Object.assign(best, { a: i - size + 1, b: j - size + 1, size });
      }
      previous = current;
    }
    // Popular characters are not indexed, but they do extend a match.
    while (best.a > aFrom && best.b > bFrom && a[best.a - 1] === this.b[best.b - 1]) {
      best.a--;
      best.b--;
      best.size++;
    }
    while (best.a + best.size < aTo && best.b + best.size < bTo) {
      if (a[best.a + best.size] !== this.b[best.b + best.size]) break;
      best.size++;
    }
    return best;
  }
}

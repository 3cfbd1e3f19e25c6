import { addTo } from "../../base/collections.ts";

type Block = { a: number; b: number; size: number };

/** From this length on, characters that are very common in the second text cannot start a match. */
const POPULARITY_FROM = 200;

// Working space: the length of the match that ends before each place in `b`, and the row of `a` that wrote it.
let runs = new Int32Array(0);
let rows = new Float64Array(0);
let row = 0;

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
    for (const [index, char] of this.b.entries()) addTo(this.positions, char, index);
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
    if (runs.length < this.b.length + 1)
      [runs, rows] = [new Int32Array(2 * this.b.length + 1), new Float64Array(2 * this.b.length + 1)];
    row++;
    for (let i = aFrom; i < aTo; i++) {
      row++;
      const positions = this.positions.get(a[i] as string) ?? [];
      // Going backwards leaves the previous row's runs in place until they have been read.
      for (let at = positions.length - 1; at >= 0; at--) {
        const j = positions[at] as number;
        if (j < bFrom || j >= bTo) continue;
        const size = rows[j] === row - 1 ? (runs[j] as number) + 1 : 1;
        runs[j + 1] = size;
        rows[j + 1] = row;
        // Of equal matches, the one that starts first in `a` wins, and then the first in `b`.
        if (size < best.size || (size === best.size && i - size + 1 !== best.a)) continue;
        best.a = i - size + 1;
        best.b = j - size + 1;
        best.size = size;
      }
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

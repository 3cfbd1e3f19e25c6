export type SparseVector = { ids: number[]; weights: number[] };

/** Sparse vectors, stored by feature: those that have feature `id` are from `starts[id]` to `starts[id + 1]`. */
export class InvertedIndex {
  readonly size: number;
  private readonly starts: Uint32Array;
  private readonly places: Uint32Array;
  private readonly weights: Float32Array;

  constructor(vectors: readonly SparseVector[], features: number) {
    this.size = vectors.length;
    const starts = new Uint32Array(features + 1);
    for (const { ids } of vectors) for (const id of ids) (starts[id] as number)++;
    for (let id = 1; id <= features; id++) (starts[id] as number) += starts[id - 1] as number;
    this.places = new Uint32Array(starts[features] as number);
    this.weights = new Float32Array(this.places.length);
    // Each entry of `starts` is now the end of its stretch, and counts down to its start.
    vectors.forEach(({ ids, weights }, place) => {
      ids.forEach((id, at) => {
        const slot = --(starts[id] as number);
        this.places[slot] = place;
        this.weights[slot] = weights[at] as number;
      });
    });
    this.starts = starts;
  }

  /** Adds, for each vector, `factor` times its weight for a feature. */
  addProducts(id: number, factor: number, totals: Float64Array): void {
    for (let slot = this.starts[id] as number; slot < (this.starts[id + 1] as number); slot++)
      (totals[this.places[slot] as number] as number) += factor * (this.weights[slot] as number);
  }

  /** Adds `value` for each vector that has a feature. */
  addWherever(id: number, value: number, totals: Float64Array): void {
    for (let slot = this.starts[id] as number; slot < (this.starts[id + 1] as number); slot++)
      (totals[this.places[slot] as number] as number) += value;
  }
}

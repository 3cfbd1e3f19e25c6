/** Compares a text with groups of examples. Each figure is at most 1, and 0 or less for nothing in common. */
export type Comparer = (text: string) => {
  /** For each group, how well the text fits it as a whole. */
  fits: ArrayLike<number>;
  /** For each example, group after group, its cosine with the text. */
  cosines: ArrayLike<number>;
};

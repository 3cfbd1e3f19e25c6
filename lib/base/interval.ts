type Estimate = { rate: number; low: number; high: number };

const Z_95 = 1.959964;

/** A rate with its 95% Wilson interval, which stays honest for small samples and for rates near 0 or 1. */
export function estimate(hits: number, size: number): Estimate {
  if (size === 0) return { rate: 0, low: 0, high: 1 };
  const rate = hits / size;
  const spread = Z_95 ** 2 / size;
  const centre = (rate + spread / 2) / (1 + spread);
  const margin = (Z_95 * Math.sqrt((rate * (1 - rate)) / size + spread / (4 * size))) / (1 + spread);
  return { rate, low: Math.max(0, centre - margin), high: Math.min(1, centre + margin) };
}

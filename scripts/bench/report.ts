/** One part of the benchmark. It prints its figures, and gives back the targets that it missed. */
export type Suite = { name: string; title: string; run(data: string): string[] | Promise<string[]> };

export type Target = { what: string; measured: number; unit: string } & (
  | { atLeast: number }
  | { atMost: number }
);

/** Prints each figure beside its target, and returns those that miss it. */
export function judgeTargets(targets: readonly Target[]): string[] {
  const rows = targets.map((target) => {
    const isMet = "atLeast" in target ? target.measured >= target.atLeast : target.measured <= target.atMost;
    const goal = "atLeast" in target ? `≥ ${target.atLeast}` : `≤ ${target.atMost}`;
    return [
      target.what,
      target.measured.toFixed(1) + target.unit,
      goal + target.unit,
      isMet ? "met" : "MISSED",
    ] as const;
  });
  printTable(["Target", "Measured", "Goal", ""], rows);
  return rows.filter((row) => row[3] !== "met").map(([what]) => what);
}

export function printTable(heading: readonly string[], rows: readonly (readonly string[])[]): void {
  const all = [heading, ...rows];
  const widths = heading.map((_, column) => Math.max(...all.map((row) => row[column]?.length ?? 0)));
  for (const row of all) {
    const cells = row.map((cell, column) =>
      column === 0 ? cell.padEnd(widths[0] ?? 0) : cell.padStart(widths[column] ?? 0),
    );
    console.log(`  ${cells.join("   ")}`.trimEnd());
  }
  console.log();
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/**
 * The median time of each contestant in microseconds. They take turns within each round, so that a busy
 * moment hits all alike. A contestant is told the round, and returns how many operations it made.
 */
export function race<Name extends string>(
  rounds: number,
  contestants: Record<Name, (round: number) => number>,
): Record<Name, number> {
  const entries = Object.entries<(round: number) => number>(contestants).map(([name, work]) => ({
    name,
    work,
    times: [] as number[],
  }));
  // The first two rounds warm the compiler up, and do not count.
  for (let round = 0; round < rounds + 2; round++) {
    for (const { work, times } of entries) {
      const start = performance.now();
      const operations = work(round);
      if (round >= 2) times.push((1000 * (performance.now() - start)) / operations);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

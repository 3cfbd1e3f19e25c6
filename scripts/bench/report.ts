/** One part of the benchmark. It prints its figures, and gives back the targets that it missed. */
export type Suite = {
  name: string;
  title: string;
  /** The public data sets, the production build, or both. */
  needs: "data" | "build" | "data and build";
  run(data: string): string[] | Promise<string[]>;
};

type Goal = { atLeast: number } | { atMost: number };

/** `from` holds the figures that `measured` was worked out from. */
export type Target = { what: string; measured: number; unit: string; from?: string } & Goal;

/** Prints each figure beside its target, and returns those that miss it. */
export function judgeTargets(targets: readonly Target[]): string[] {
  const isMet = (target: Target): boolean =>
    "atLeast" in target ? target.measured >= target.atLeast : target.measured <= target.atMost;
  const hasFrom = targets.some(({ from }) => from);
  printTable(
    ["Figure", ...(hasFrom ? ["From"] : []), "Measured", "Target"],
    targets.map((target) => {
      const { what, from = "", measured, unit } = target;
      const goal = "atLeast" in target ? `≥ ${target.atLeast}` : `≤ ${target.atMost}`;
      const figure = measured.toFixed(Number.isInteger(measured) ? 0 : 1) + unit;
      return [what, ...(hasFrom ? [from] : []), isMet(target) ? figure : `MISSED: ${figure}`, goal + unit];
    }),
  );
  return targets.filter((target) => !isMet(target)).map(({ what }) => what);
}

/** A target on how many times the usual figure the large one is. */
export function growth(what: string, usual: number, large: number, atMost: number, unit = "ms"): Target {
  return {
    what,
    from: `${rounded(usual)} → ${rounded(large)} ${unit}`,
    measured: large / usual,
    atMost,
    unit: "×",
  };
}

export function rounded(value: number): string {
  return value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 1 : 0 });
}

/** In Markdown, so that a table can be pasted into the docs. */
export function printTable(heading: readonly string[], rows: readonly (readonly string[])[]): void {
  const widths = heading.map((_, column) =>
    Math.max(...[heading, ...rows].map((row) => row[column]?.length ?? 0)),
  );
  for (const row of [heading, widths.map((width) => "-".repeat(width)), ...rows]) {
    const cells = row.map((cell, column) =>
      column === 0 ? cell.padEnd(widths[0] ?? 0) : cell.padStart(widths[column] ?? 0),
    );
    console.log(`| ${cells.join(" | ")} |`);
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

/** As `race`, for work that waits. Each contestant takes its own measurement, and the first round warms up. */
export async function takeTurns<Name extends string>(
  rounds: number,
  contestants: Record<Name, (round: number) => Promise<number>>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<(round: number) => Promise<number>>(contestants);
  const figures = entries.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [place, [, measure]] of entries.entries()) figures[place]?.push(await measure(round));
  }
  const medians = entries.map(([name], place) => [name, median(figures[place]?.slice(1) ?? [])]);
  return Object.fromEntries(medians);
}

/** How many milliseconds pass on the clock during some work. */
export async function elapsed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

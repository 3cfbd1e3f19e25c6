import { getOrCreate, groupBy } from "../../base/collections.ts";
import { type Observed, quotes } from "./observe.ts";
import { conversationsIn, hasFailed, hasWorked, type Pattern } from "./pattern.ts";

/** How likely it is that a pattern fails as often as it does by chance alone. */
export type Chance = (pattern: Pattern) => number;

type Urn = { failed: number; all: number };

/**
 * A pattern's calls are compared with the other calls of their own tools, so a flaky or broken tool gives no
 * evidence against a value. The exception is a value that is behind most of a tool's failures, where the errors
 * themselves quote the arguments: that is compared with the calls of all tools.
 */
export function chanceAmong(calls: readonly Observed[]): Chance {
  const urnOf = (own: readonly Observed[]): Urn => {
    const failed = conversationsIn(own.filter(hasFailed));
    return { failed, all: failed + conversationsIn(own.filter(hasWorked)) };
  };
  const overall = urnOf(calls);
  const byTool = new Map(
    [...groupBy(calls, ({ tool }) => tool.name)].map(([name, own]) => [name, urnOf(own)]),
  );

  return ({ traits, matched }) => {
    const failures = [
      ...new Map(matched.filter(hasFailed).map((call) => [call.conversation, call])).values(),
    ];
    const isPointedAt =
      traits.length === 1 && traits[0]?.kind === "values" && isQuotedCause(failures, byTool);
    const drawn = new Map<Urn, number>();
    let logChance = 0;
    for (const { tool } of failures) {
      const urn = isPointedAt ? overall : (byTool.get(tool.name) as Urn);
      const before = getOrCreate(drawn, urn, () => 0);
      drawn.set(urn, before + 1);
      logChance += Math.log((urn.failed - before) / (urn.all - before));
    }
    // Any of the pattern's conversations could have been those in which it worked.
    for (let count = conversationsIn(matched.filter(hasWorked)); count > 0; count--)
      logChance += Math.log((failures.length + count) / count);
    return Math.exp(logChance);
  };
}

function isQuotedCause(failures: readonly Observed[], byTool: ReadonlyMap<string, Urn>): boolean {
  const ofTools = [...new Set(failures.map(({ tool }) => byTool.get(tool.name)))];
  if (2 * failures.length <= ofTools.reduce((total, urn) => total + (urn?.failed ?? 0), 0)) return false;
  const quoting = failures.filter((call) =>
    [...call.passed.values()].some(({ labels }) => labels.some((label) => quotes(call, label))),
  );
  const errors = new Set(quoting.map(({ error }) => error));
  return 2 * failures.filter(({ error }) => errors.has(error)).length > failures.length;
}

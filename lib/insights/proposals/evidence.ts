import { groupBy } from "../../base/collections.ts";
import { type Observed, quotes } from "./observe.ts";
import { countConversations, hasFailed, hasWorked, type Pattern } from "./pattern.ts";

/** At most how likely it is that a pattern fails as often as it does by chance alone. */
export type Chance = (pattern: Pattern) => number;

/** Conversations to draw from, as in Fisher's exact test. */
type Urn = { failed: number; all: number };

function urnOf(calls: readonly Observed[]): Urn {
  const failed = countConversations(calls.filter(hasFailed));
  return { failed, all: failed + countConversations(calls.filter(hasWorked)) };
}

/**
 * A pattern's calls are compared with the other calls of their own tools, so that a flaky or broken tool is no evidence
 * against a value. A tool that is mostly called wrongly has too few others. So a value that never works, is behind most
 * of its tool's failures and is quoted by their errors is compared with the calls of all tools. The same goes for the
 * errors of the calls that earlier patterns have `explained`, since they too are known to come from arguments.
 */
export function chanceAmong(calls: readonly Observed[], explained: readonly Observed[]): Chance {
  const errorOf = ({ tool, error }: Observed) => `${tool.name} ${error}`;
  const known = new Set(explained.map(errorOf));
  const overall = urnOf(calls);
  const byTool = new Map(
    [...groupBy(calls, ({ tool }) => tool.name)].map(([name, own]) => [name, urnOf(own)]),
  );

  return ({ traits: [trait, second], matched }) => {
    const failures = [
      ...new Map(matched.filter(hasFailed).map((call) => [call.conversation, call])).values(),
    ];
    const successes = countConversations(matched.filter(hasWorked));
    const values = trait?.kind === "values" && !second && successes === 0 ? trait.values : [];
    const drawn = new Map<Urn, number>();
    let logChance = 0;
    for (const [name, own] of groupBy(failures, ({ tool }) => tool.name)) {
      const ofTool = byTool.get(name) as Urn;
      const quoting = own.filter((call) =>
        values.some((value) => quotes(call, value) || known.has(errorOf(call))),
      ).length;
      const urn = quoting > 1 && 2 * quoting > ofTool.failed ? overall : ofTool;
      const before = drawn.get(urn) ?? 0;
      drawn.set(urn, before + own.length);
      for (let taken = before; taken < before + own.length; taken++)
        logChance += Math.log((urn.failed - taken) / (urn.all - taken));
    }
    // Any of the pattern's conversations could have been those in which it worked.
    for (let count = 1; count <= successes; count++) logChance += Math.log((failures.length + count) / count);
    return Math.exp(logChance);
  };
}

import { seededRandom } from "../../../lib/base/random.ts";
import { lintIntents } from "../../../lib/lint/intents.ts";
import { resolvePolicy } from "../../../lib/validator/policy.ts";
import type { Vectors } from "../../../lib/workspace/message-scores.ts";
import { printTable } from "../report.ts";
import type { Trial } from "./data.ts";

/**
 * Both sides of the lint for overlapping examples. Each intent is put in two workspaces of four rules with five
 * examples each: one with three other intents, and one where its own ten examples are split between two rules.
 */
export function printOverlaps({ examples }: Trial, vectors?: Vectors): void {
  const matching = { ...resolvePolicy({ intentMatcher: vectors ? "meaning" : "words" }), vectors };
  const lint = (rules: [string, string[]][]) =>
    lintIntents(
      rules.map(([name, texts]) => ({ name, examples: texts, allowedTools: [] })),
      matching,
    );
  const { shuffled } = seededRandom("overlap");
  const all = Object.entries(examples);
  const trials = all.map(([name, texts]) => {
    const own = shuffled(texts);
    const others = shuffled(all.filter(([other]) => other !== name))
      .slice(0, 3)
      .map(([other, theirs]): [string, string[]] => [other, shuffled(theirs).slice(0, 5)]);
    const halves = ["first half", "second half"] as const;
    const split = lint([[halves[0], own.slice(0, 5)], [halves[1], own.slice(5)], ...others.slice(1)]);
    return {
      isCaught: split.some(({ rule, other }) => halves.every((half) => half === rule || half === other)),
      isFlagged: lint([[name, own.slice(0, 5)], ...others]).length > 0,
    };
  });
  printTable(
    ["Overlapping examples", "Flagged"],
    [
      [
        "One intent split into two rules",
        `${trials.filter(({ isCaught }) => isCaught).length} of ${all.length}`,
      ],
      ["Four different intents", `${trials.filter(({ isFlagged }) => isFlagged).length} of ${all.length}`],
      ["Pairs among all the intents", `${lint(all).length} of ${(all.length * (all.length - 1)) / 2}`],
    ],
  );
}

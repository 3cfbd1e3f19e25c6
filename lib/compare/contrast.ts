import type * as z from "zod";
import type { contrastSchema } from "./schema.ts";
import type { RunScore } from "./score-run.ts";

/** Two columns, prompt by prompt, on whether they reached an expected tool. */
type Contrast = z.infer<typeof contrastSchema>;

type Scores = readonly (RunScore | null)[];

/** Compares prompt by prompt, which can show a difference even where the two columns' intervals overlap. */
export function contrast(first: Scores, second: Scores): Contrast {
  const reached = (score?: RunScore | null) => (score && !score.apart ? score.reachedExpected : null);
  const pairs = first
    .map((score, at) => [reached(score), reached(second[at])])
    .filter((pair) => !pair.includes(null));
  const onlyFirst = pairs.filter(([one, other]) => one && !other).length;
  const onlySecond = pairs.filter(([one, other]) => other && !one).length;
  return { n: pairs.length, onlyFirst, onlySecond, p: signTest(onlyFirst, onlySecond) };
}

export function signTest(wins: number, losses: number): number {
  const size = wins + losses;
  let logChance = -size * Math.LN2;
  let tail = 0;
  for (let count = 0; count <= Math.min(wins, losses); count++) {
    tail += Math.exp(logChance);
    logChance += Math.log((size - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}

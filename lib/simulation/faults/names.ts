import type { Random } from "../../base/random.ts";
import { wordsOf } from "../../base/text.ts";
import type { FaultKind } from "../../events/faults.ts";
import {
  INVENTIONS,
  typosOf,
  withNamespace,
  withTemplateToken,
  withWordExchanged,
} from "../../tuning/cases/wrong-names.ts";
import { createValidator, type Tool } from "../../validator/index.ts";
import { synonymsOf } from "../words.ts";

type NameGenerator = (name: string, random: Random, tools: readonly Tool[]) => string[];

/** For each fault in the name, the wrong names to try, in order. */
const WRONG_NAMES = {
  typo: (name, random) => [...random.shuffled(typosOf(name)), name + name.slice(-1)],
  namespace: (name, random) => random.shuffled(withNamespace(name)),
  "leaked-token": (name, random) => random.shuffled(withTemplateToken(name)),
  synonym: rewordings,
  invented: (_name, random, tools) => leastFamiliarFirst(random.shuffled(INVENTIONS), tools),
} satisfies Partial<Record<FaultKind, NameGenerator>>;

type NameFault = keyof typeof WRONG_NAMES;

/** A wrong name of the given kind that no tool has. `preferred` wins unless a tool has it. */
export function wrongName(
  kind: NameFault,
  name: string,
  tools: readonly Tool[],
  random: Random,
  preferred?: string,
): string | undefined {
  const real = new Set(tools.map((tool) => tool.name));
  const isWrong = (other: string) => other !== name && !real.has(other);
  if (preferred !== undefined && isWrong(preferred)) return preferred;
  return WRONG_NAMES[kind](name, random, tools).find(isWrong);
}

/** The name with one word exchanged for another of the same meaning or, failing that, reworded. */
function rewordings(name: string, random: Random): string[] {
  const exchanged = withWordExchanged(name, (word) => synonymsOf(word).slice(0, 3));
  const reversed = wordsOf(name).toReversed().join("_") || name;
  return [...random.shuffled(exchanged), reversed, `do_${name}`, `${name}_tool`];
}

/** In a large catalog every name resembles something, so the best that can be done is the least alike. */
function leastFamiliarFirst(names: readonly string[], tools: readonly Tool[]): string[] {
  const validator = createValidator({ tools: tools.map(({ name, description }) => ({ name, description })) });
  const familiar: { name: string; score: number }[] = [];
  for (const name of names) {
    const [nearest] = validator.suggest(name);
    if (!nearest) return [name];
    familiar.push({ name, score: nearest.score });
  }
  return familiar.sort((first, second) => first.score - second.score).map(({ name }) => name);
}

import type { FaultKind } from "../../events/vocabulary.ts";
import { createValidator, type Tool } from "../../validator/index.ts";
import { squash, wordsOf } from "../../validator/text.ts";
import type { Random } from "../simulated/random.ts";
import { synonymsOf } from "../simulated/words.ts";

type Misnamer = (name: string, random: Random, tools: readonly Tool[]) => string[];

const NAMESPACES = ["functions.", "tools.", "default_api.", "repo_browser.", "mcp__workspace__"];
const TOKENS = ["<|channel|>commentary", "<|channel|>analysis", "<|constrain|>json", "<|call|>"];
const INVENTIONS = [
  "ask_knowledge_hub",
  "auto_workflow",
  "consult_oracle",
  "dispatch_job_queue",
  "do_magic",
  "handoff_to_backend",
  "invoke_copilot",
  "quick_fix_wizard",
  "smart_lookup_v2",
  "universal_toolbox",
];

/** For each fault in the name, the wrong names to try, in order. */
const MISNAMERS = {
  typo: (name, random) => [...random.shuffled(typosOf(name)), name + name.slice(-1)],
  namespace: (name, random) => random.shuffled(NAMESPACES).map((namespace) => namespace + name),
  "leaked-token": (name, random) => random.shuffled(TOKENS).map((token) => name + token),
  synonym: rewordings,
  invented: (_name, random, tools) => leastFamiliarFirst(random.shuffled(INVENTIONS), tools),
} satisfies Partial<Record<FaultKind, Misnamer>>;

export type NameFault = keyof typeof MISNAMERS;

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
  return MISNAMERS[kind](name, random, tools).find(isWrong);
}

/** A letter dropped, doubled or swapped with the next. Nobody mistypes the first one. */
function typosOf(name: string): string[] {
  const letters = [...name];
  return letters
    .flatMap((letter, at) => {
      if (at === 0 || !/\p{L}/u.test(letter)) return [];
      return [
        letters.toSpliced(at, 1),
        letters.toSpliced(at, 0, letter),
        letters.toSpliced(at, 2, letters[at + 1] ?? "", letter),
      ].map((typo) => typo.join(""));
    })
    .filter((typo) => squash(typo) !== squash(name));
}

/** The name with one word exchanged for another of the same meaning or, failing that, reworded. */
function rewordings(name: string, random: Random): string[] {
  const words = wordsOf(name);
  const exchanged = words.flatMap((word) => {
    const at = name.toLowerCase().indexOf(word);
    const isCapital = name.charAt(at) !== word.charAt(0);
    return synonymsOf(word)
      .slice(0, 3)
      .map((other) => (isCapital ? other.charAt(0).toUpperCase() + other.slice(1) : other))
      .map((other) => name.slice(0, at) + other + name.slice(at + word.length));
  });
  return [...random.shuffled(exchanged), words.toReversed().join("_") || name, `do_${name}`, `${name}_tool`];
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

import { ACTIONS, type Action, LEADING_ONLY } from "../validator/scorers/layered/vocabulary/actions.ts";

export type Effect = "read" | "write";
type Verb = { meaning: string; effect: Effect };

/** The scorer's actions that plainly read or write. A verb of several senses gets the first one here. */
const ACTIONS_THAT: Record<Effect, Action[]> = {
  read: ["validate", "list", "read", "search", "calculate", "analyze"],
  write: [
    "create",
    "edit",
    "write",
    "append",
    "delete",
    "move",
    "copy",
    "start",
    "run",
    "stop",
    "send",
    "upload",
  ],
};

/** Verbs that the lists above miss. Words in one string are synonyms. */
const MORE: Record<Effect, string[]> = {
  read: ["count"],
  write: ["post", "buy purchase", "merge", "reset"],
};

/** In a name these are more often nouns or adjectives: `pull_request`, `open_issues`. */
const NOT_VERBS = new Set([...LEADING_ONLY.split(" "), "pull", "open"]);

const senses = (["read", "write"] as const).flatMap((effect) => [
  ...ACTIONS_THAT[effect].flatMap((meaning) =>
    ACTIONS[meaning]
      .split(" ")
      .filter((word) => !NOT_VERBS.has(word))
      .map((word) => [word, { meaning, effect }] as const),
  ),
  ...MORE[effect].flatMap((meaning) =>
    meaning.split(" ").map((word) => [word, { meaning, effect }] as const),
  ),
]);

export const VERBS: ReadonlyMap<string, Verb> = new Map(senses.toReversed());

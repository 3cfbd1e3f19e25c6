// Labels rest on these lists, so they are strict and share nothing with any scorer's vocabulary.

const VERBS = [
  "get fetch retrieve obtain",
  "read view",
  "list enumerate",
  "show display",
  "search find lookup",
  "create make",
  "add insert",
  "write save",
  "edit modify update change",
  "delete remove erase",
  "move relocate",
  "send dispatch",
  "run execute",
  "start begin launch",
  "stop halt",
  "calculate compute",
  "check verify",
  "convert transform",
  "predict forecast",
  "book reserve",
  "buy purchase",
  "select choose pick",
];

const NOUNS = [
  "directory folder dir",
  "repository repo",
  "email mail",
  "image picture",
  "movie film",
  "song track",
  "price cost",
  "issue ticket",
  "info information details",
  "config configuration settings",
  "database db",
  "document doc",
  "message msg",
  "command cmd",
  "url link",
  "task todo",
];

const FAMILY_OF = new Map(
  [...VERBS, ...NOUNS].flatMap((line) => line.split(" ").map((word, _at, family) => [word, family] as const)),
);
const VERB_WORDS = new Set(VERBS.join(" ").split(" "));

/** Words that can stand for this one in a tool's name without changing what the tool does. */
export function interchangeable(word: string): string[] {
  return FAMILY_OF.get(word)?.filter((other) => other !== word) ?? [];
}

export function isVerb(word: string): boolean {
  return VERB_WORDS.has(word);
}

import { STOP_WORDS, stem } from "../base/english.ts";
import { wordsOf } from "../base/text.ts";

/** Verbs that ask for the same kind of thing. */
const ACTIONS = {
  read: "get read fetch show view retrieve display open load list check see look print review inspect",
  search: "search find lookup query grep locate",
  create: "create write add make save store append insert generate",
  change: "edit update modify change replace set patch",
  delete: "delete remove erase drop destroy clear cancel purge",
  send: "send post submit publish push notify",
  run: "run execute exec launch start",
  calculate: "calculate compute evaluate solve",
} as const;

export type Action = keyof typeof ACTIONS;

const NOUNS = [
  "file document",
  "directory folder dir",
  "url link page website site webpage",
  "web internet online",
  "repository repo codebase",
  "command shell terminal bash",
  "status state",
  "diff difference",
  "time clock",
  "weather forecast temperature rain snow sunny hot cold umbrella",
  "email mail",
  "remind reminder",
  "buy purchase order",
  "navigate go visit browse",
  "issue ticket bug",
];

/** More verbs that change things. Each has a meaning of its own, so they are not one another's synonyms. */
const WRITE_VERBS =
  `apply approve archive assign block book buy call charge close comment commit credit deploy disable
  dispute enable freeze grant install invite kill lock logout mark merge move order pay place play record refund register
  reject remember remind rename reschedule reserve reset restart restore revert revoke roll scale schedule sell stage
  stop subscribe text transfer turn tweet undo upload`.split(/\s+/);

const FAMILIES = [...Object.values(ACTIONS), ...NOUNS].map((family) => family.split(" "));
const FAMILY_OF = new Map(FAMILIES.flatMap((family) => family.map((word) => [stem(word), family] as const)));
const ACTION_OF = new Map(
  Object.entries(ACTIONS).flatMap(([action, verbs]) =>
    verbs.split(" ").map((verb) => [stem(verb), action as Action] as const),
  ),
);
const WRITE_TERMS = new Set(WRITE_VERBS.map(stem));

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word.toLowerCase());
}

/** The words of a text or a name that carry meaning. */
export function contentWords(text: string): string[] {
  return wordsOf(text).filter((word) => !STOP_WORDS.has(word) && !/^\d+$/.test(word));
}

export function termsOf(text: string): string[] {
  return contentWords(text).map(stem);
}

/** Other words for the same thing, the most common first. */
export function synonymsOf(word: string): string[] {
  const term = stem(word);
  return FAMILY_OF.get(term)?.filter((other) => stem(other) !== term) ?? [];
}

export function actionOfTerm(term: string): Action | undefined {
  return ACTION_OF.get(term);
}

/** What the first known verb of a name asks for. */
export function actionOf(name: string): Action | undefined {
  return termsOf(name).map(actionOfTerm).find(Boolean);
}

export function changesThings(action: Action | undefined): boolean {
  return action === "create" || action === "change" || action === "delete" || action === "send";
}

/** Whether a verb of any kind, common or not, changes things. */
export function isWriteVerb(term: string): boolean {
  return changesThings(actionOfTerm(term)) || WRITE_TERMS.has(term) || /^(?:un(?!d|i|t)|overw)../.test(term);
}

import { keywordOf } from "./keywords.ts";
import { type Matcher, matchesPattern, type TestResult } from "./matching.ts";

/**
 * Why a rule does not win, and to which rules it loses. `never` is proved for every message.
 * `keywords` and `messages` say only that it loses on each of its own keywords, or of its saved messages.
 */
export type Shadow = { on: "never" | "keywords" | "messages"; by: string[] };

type RulePattern = {
  rule: string;
  source: string;
  keyword: string | undefined;
  /** The keyword in lower case. Looking for it spares most runs of the pattern. */
  needle: string;
  /** Whether a match depends on nothing but the matched text, in any case. */
  isContextFree: boolean;
  isCatchAll: boolean;
};

/** Finds anchors, word boundaries and flags. A false match, as in `[^a]`, only means that a warning is missed. */
const CONTEXT = /[$^]|\\[bBAz]|\(\?[^:]/;
const ANCHORED_CATCH_ALL = /^(?:\^(?:\.\*)?|(?:\.\*)?\$)$/;
/** `word`, `one|another` or `\b(one|another)\b`. */
const WORD_LIST = /^(?:\\b)?(?:\((?:\?:)?([\p{L}\p{N} |]+)\)|([\p{L}\p{N} |]+))(?:\\b)?$/u;

function entriesOf({ name, patterns = [] }: Matcher): RulePattern[] {
  return patterns.map((source) => {
    const keyword = keywordOf(source);
    const isContextFree = !CONTEXT.test(source);
    const isCatchAll = ANCHORED_CATCH_ALL.test(source) || (isContextFree && matchesPattern(source, ""));
    return { rule: name, source, keyword, needle: keyword?.toLowerCase() ?? "", isContextFree, isCatchAll };
  });
}

function catches(entry: RulePattern, text: string, lowered: string): boolean {
  return lowered.includes(entry.needle) && matchesPattern(entry.source, text);
}

/** Whether every message that `later` matches is certain to be matched by `earlier`. */
function covers(earlier: RulePattern, later: RulePattern): boolean {
  if (earlier.isCatchAll || earlier.source === later.source) return true;
  if (later.keyword === undefined) return false;
  // A keyword matches any white space and both apostrophes. Only another keyword is sure to do the same.
  const carriesOver = earlier.keyword !== undefined || (earlier.isContextFree && !/[ ']/.test(later.keyword));
  return carriesOver && catches(earlier, later.keyword, later.needle);
}

/** The words that a pattern looks for, or `undefined` when it is more than a list of words. */
function wordsIn({ keyword, source }: RulePattern): string[] | undefined {
  if (keyword !== undefined) return [keyword];
  const [, grouped, bare] = WORD_LIST.exec(source) ?? [];
  return (grouped ?? bare)?.split("|");
}

/** The rules that win the items, or `undefined` if some item has no winner. */
function winnersOf<Item>(
  items: readonly Item[],
  winnerOf: (item: Item) => string | undefined,
): string[] | undefined {
  const winners = new Set<string>();
  for (const item of items) {
    const name = winnerOf(item);
    if (name === undefined) return undefined;
    winners.add(name);
  }
  return [...winners];
}

function shadowAmong(
  rule: Matcher,
  own: RulePattern[],
  earlier: RulePattern[],
  results: readonly TestResult[],
  catchAll: string | undefined,
): Shadow | undefined {
  const covering = winnersOf(own, (entry) => earlier.find((other) => covers(other, entry))?.rule);
  if (covering && !rule.examples?.length) return { on: "never", by: covering };
  // Examples count only where no pattern matches, not even a later rule's.
  if (covering && catchAll !== undefined) return { on: "never", by: [...new Set([...covering, catchAll])] };

  const tests = results.filter(({ intent }) => intent === rule.name);
  if (results.some(({ actual }) => actual === rule.name)) return undefined;

  const words = own.flatMap((entry) => wordsIn(entry) ?? []);
  const onWords = winnersOf(words, (word) => {
    const lowered = word.toLowerCase();
    return earlier.find((other) => catches(other, word, lowered))?.rule;
  });
  if (onWords?.length) return { on: "keywords", by: onWords };

  const onTests = winnersOf(tests, ({ message, actual }) =>
    own.some(({ source }) => matchesPattern(source, message)) ? (actual ?? undefined) : undefined,
  );
  return onTests?.length ? { on: "messages", by: onTests } : undefined;
}

/** The shadowed rules, by name. */
export function findShadows(rules: readonly Matcher[], results: readonly TestResult[]): Map<string, Shadow> {
  const shadows = new Map<string, Shadow>();
  const earlier: RulePattern[] = [];
  const catchAll = catchAllIn(rules);
  for (const rule of rules) {
    const own = entriesOf(rule);
    const shadow = shadowAmong(rule, own, earlier, results, catchAll);
    if (shadow) shadows.set(rule.name, shadow);
    for (const entry of own) earlier.push(entry);
  }
  return shadows;
}

/** The same for one rule alone, which is quick enough to follow typing. */
export function shadowOf(
  rules: readonly Matcher[],
  index: number,
  results: readonly TestResult[],
): Shadow | undefined {
  const rule = rules[index];
  return (
    rule &&
    shadowAmong(rule, entriesOf(rule), rules.slice(0, index).flatMap(entriesOf), results, catchAllIn(rules))
  );
}

/** Whether some rule is certain to match every message. */
export function hasCatchAll(rules: readonly Matcher[]): boolean {
  return catchAllIn(rules) !== undefined;
}

function catchAllIn(rules: readonly Matcher[]): string | undefined {
  return rules.find((rule) => entriesOf(rule).some(({ isCatchAll }) => isCatchAll))?.name;
}

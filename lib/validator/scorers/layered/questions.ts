import { setOf } from "../../../base/text.ts";
import { isVerbAt, type Word } from "./lexicon.ts";
import { CHANGING, SWITCHING } from "./vocabulary/actions.ts";
import { AUXILIARIES, FACTS, QUESTION_OPENERS, REPORTS } from "./vocabulary/questions.ts";

const changing = setOf(CHANGING);
const switching = setOf(SWITCHING);
const auxiliaries = setOf(AUXILIARIES);
const openers = setOf(QUESTION_OPENERS);
const reports = setOf(REPORTS);
const facts = setOf(FACTS);

/** `door_locked` asks about a state, but `task_completed` announces one. */
const PARTICIPLE = /^(?!complet|finish|embed).{2,}[^e]ed$/;

export const isPlural = ({ text }: Word): boolean => /..[^sui]s$/.test(text);

/** Whether a word is a verb that can take information for its object: `clear_history`, but not `refund_history`. */
function changesInformation(word: Word, isFirst: boolean): boolean {
  if (word.text !== word.base || !isVerbAt(word, isFirst)) return false;
  if (word.actions[0] === "create" && !isVerbAt(word, false)) return word.actions.includes("send");
  return changing.has(word.actions[0] ?? "") || switching.has(word.text);
}

/** The word by which a name asks for information with no need of a verb: `is` in `is_door_locked`. */
export function questionWordOf(words: readonly Word[]): Word | undefined {
  const [first] = words;
  // `final_result` hands a result in.
  if (!first || first.text === "final") return undefined;
  const hasVerb = (some: readonly Word[]): boolean =>
    some.some((word, at) => word.text === word.base && isVerbAt(word, at === 0));
  const auxiliaryAt = words.findIndex(({ text }) => auxiliaries.has(text));
  if (auxiliaryAt >= 0 && !hasVerb(words.slice(0, auxiliaryAt))) return words[auxiliaryAt];
  if (words.some((word, at) => changesInformation(word, at === 0))) return undefined;
  if (openers.has(first.text)) return first;

  // What is asked for stands last, or before a preposition: `order_status_v2`, `status_of_order`.
  const stopAt = words.findIndex(({ text }) => /^(?:of|by|for)$/.test(text));
  const phrase = stopAt > 0 ? words.slice(0, stopAt) : words;
  const last = phrase.findLast(({ text }) => !/^v?\d+$/.test(text)) ?? first;
  // Before a report, a verb is a noun: `refund_status`.
  if (reports.has(last.base)) return last;
  if (hasVerb(phrase)) return undefined;
  if (words[stopAt]?.text === "by") return words[stopAt];
  // An unknown first word may be a verb: `evict_users`.
  const isListing = isPlural(last) && (last === first || first.topic !== undefined);
  return isListing || facts.has(last.base) || PARTICIPLE.test(last.text) ? last : undefined;
}

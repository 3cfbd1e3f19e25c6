import { setOf } from "../../../base/text.ts";
import { analyzeWord, reads, type Word } from "./lexicon.ts";
import type { ParsedName } from "./parse-name.ts";
import type { Profile } from "./profile.ts";
import { INFORMING, NEUTRAL, READING } from "./vocabulary/actions.ts";

const harmless = setOf(`${READING} ${NEUTRAL}`);
const informing = new Set(INFORMING.split(" ").map((verb) => analyzeWord(verb).stem));
const RUNNABLE = /^(?:shell|code|python|javascript|database|queri)$/;

/** One sense that writes is enough: `return_order` is not `get_order`. */
const writes = ({ actions }: Word): boolean => actions.some((action) => !harmless.has(action));

/** The words by which a call only reads: `list` in `list_sites`, `status` in `order_status`. None if it may write. */
export function readingWordsOf({ verbs, questionWord, words }: ParsedName): Word[] {
  if (verbs.length > 0) return verbs.every((verb) => reads(verb) && !writes(verb)) ? verbs : [];
  // The verb of `todo_list` is part of an idiom.
  return questionWord ? [questionWord] : words.slice(-1).filter(({ text }) => text === "list");
}

/** Whether a tool writes, or does something that the vocabulary does not know. */
export function mayWrite(profile: Profile, called: ParsedName): boolean {
  const { verbs, describedVerbs, described, nouns, scope, words, head, hasObject, questionWord } = profile;
  const [verb] = verbs;
  const [stated] = describedVerbs;
  // `execute_sql` and `run_command` do what they are given, but `run_payroll` does something of its own.
  if (verb?.actions[0] === "run" && hasObject) return !RUNNABLE.test(head?.key ?? "");
  // To open a file is to read it, but not so a door.
  if (verb?.base === "open" && hasObject && called.verbs[0]?.base !== "open")
    return ![...scope, ...nouns].some(({ topic }) => topic) && !describedVerbs.some(showsOnly);
  if (verb) {
    // A `file_editor` or a `manage_cart` reads too, if its description says so.
    const isMultiPurpose = words.some(({ text }) => /^(?:manage|manager|editor)$/.test(text));
    if (verbs.some(writes)) return !(isMultiPurpose && describedVerbs.some(reads));
    // `verify_user` sounds harmless, but "marks a user as verified". A plain `get_` is believed.
    if (/^(?:read|list|search)$/.test(verb.actions[0] ?? "")) return false;
    return /^(?:edit|delete|other)$/.test(stated?.actions[0] ?? "") && !describedVerbs.some(reads);
  }
  // `memory` "stores notes", but `cron` "manages jobs", and so lists them too. `weather` "returns the forecast".
  if (stated?.actions.length)
    return describedVerbs.every((each) => writes(each) && !reads(each) && each.actions[0] !== "manage");
  // "Arm the alarm" opens with a verb that the vocabulary lacks.
  if (stated) return !informing.has(stated.stem) && (!questionWord || nouns[0]?.stem === stated.stem);
  // With no description, the first word of `evict_users` may be a verb.
  const [first, second] = nouns;
  if (!first || !second || first.topic) return false;
  return described.length === 0 && !called.words.includes(first);
}

const showsOnly = (verb: Word): boolean => reads(verb) && verb.base !== "open";

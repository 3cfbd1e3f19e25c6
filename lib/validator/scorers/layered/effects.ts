import { setOf, type Word } from "./lexicon.ts";
import type { ParsedName } from "./parse-name.ts";
import type { Profile } from "./profile.ts";
import { NEUTRAL, READING } from "./vocabulary/actions.ts";

const reading = setOf(READING);
const harmless = setOf(`${READING} ${NEUTRAL}`);
const RUNNABLE = /^(?:shell|code|python|javascript|database|queri)$/;

export const reads = ({ actions }: Word): boolean => reading.has(actions[0] ?? "");

/** One sense that writes is enough: `return_order` is not `get_order`. */
const writes = ({ actions }: Word): boolean => actions.some((action) => !harmless.has(action));

/** Whether a call only reads: `list_sites`, or with no verb, `order_status`. */
export function onlyReads({ verbs, words }: ParsedName): boolean {
  if (verbs.length > 0) return verbs.every((verb) => reads(verb) && !writes(verb));
  return /^(?:info|information|detail|status|summary|overview|content)$/.test(words.at(-1)?.base ?? "");
}

/** Whether a tool writes, or does something that the vocabulary does not know. */
export function mayWrite(profile: Profile, called: ParsedName): boolean {
  const { verbs, describedVerbs, described, nouns, words, head, hasObject } = profile;
  // `execute_sql` and `run_command` do what they are given, but `run_payroll` does something of its own.
  if (verbs[0]?.actions[0] === "run" && hasObject) return !RUNNABLE.test(head?.key ?? "");
  if (verbs.length > 0) {
    // A `file_editor` or a `manage_cart` reads too, if its description says so.
    const isMultiPurpose = words.some(({ text }) => /^(?:manage|manager|editor)$/.test(text));
    return verbs.some(writes) && !(isMultiPurpose && describedVerbs.some(reads));
  }
  // `memory` "stores notes", but `cron` "manages jobs", and so lists them too.
  if (describedVerbs[0]?.actions.length)
    return describedVerbs.every((verb) => writes(verb) && verb.base !== "manage");
  // The first word of `evict_users` is a verb if the description opens with it, and may be one if there is none.
  const [first, second] = nouns;
  if (!first || first.topic) return false;
  if (describedVerbs[0]) return describedVerbs[0].stem === first.stem;
  return described.length === 0 && second !== undefined && !called.words.includes(first);
}

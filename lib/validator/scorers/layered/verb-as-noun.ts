import { addTo } from "../../../base/collections.ts";
import type { Word } from "./lexicon.ts";
import type { Offer } from "./names.ts";
import type { Profile } from "./profile.ts";
import { type Action, HARMLESS } from "./vocabulary/actions.ts";

/** Just enough to be suggested, since nothing says that the tool acts on what the call names. */
const SCORE = 0.55;

/** As nouns these are things in their own right: `list_users` is not `create_list`. */
const EVERYDAY: readonly Action[] = [...HARMLESS, "write", "edit", "delete", "run", "start", "stop", "send"];

/** The stemmer gives `deploi` for the verb, and `deploy` for its noun. */
const rootOf = ({ stem }: Word): string => stem.replace(/y$/, "i");

const createsOrRuns = ({ actions }: Word): boolean => actions.includes("create") || actions.includes("run");

/** Finds the tools that have a call's verb for their noun: `deploy_app` for `create_deployment`. */
export function verbAsNounMatcher(
  profiles: readonly Profile[],
): (verb: Word | undefined, offer: Offer) => void {
  const byRoot = new Map<string, number[]>();
  profiles.forEach(({ verbs, nouns, describedVerbs }, tool) => {
    // In `issue_refund` the first word is a verb, though not one of the vocabulary's. The description confirms it.
    const [noun, ...others] = nouns.slice(verbs.length > 0 ? 0 : 1).filter(({ isLight }) => !isLight);
    if (!noun || others.length > 0) return;
    const doing = verbs.length > 0 ? verbs : describedVerbs;
    if (doing.some((verb) => createsOrRuns(verb) || rootOf(verb) === rootOf(noun)))
      addTo(byRoot, rootOf(noun), tool);
  });
  return (verb, offer) => {
    if (!verb || verb.actions.some((action) => EVERYDAY.includes(action))) return;
    offer(byRoot.get(rootOf(verb)), SCORE, `it is named for '${verb.text}'`);
  };
}

import { addTo } from "../../../base/collections.ts";
import { reads, type Word } from "./lexicon.ts";
import type { Offer } from "./names.ts";
import type { Profile } from "./profile.ts";

/** Just enough to be suggested, since nothing says that the tool acts on what the call names. */
const SCORE = 0.55;

/** As nouns these are things in their own right: `start_timer` is not `create_start`. */
const EVERYDAY = /^(?:think|convert|write|edit|delete|run|start|stop|send)$/;

/** The stemmer gives `deploi` for the verb, and `deploy` for its noun. */
const rootOf = ({ stem }: Word): string => stem.replace(/y$/, "i");

/** Finds the tools that have a call's verb for their noun: `deploy_app` for `create_deployment`. */
export function verbAsNounMatcher(
  profiles: readonly Profile[],
): (verb: Word | undefined, offer: Offer) => void {
  const byRoot = new Map<string, number[]>();
  profiles.forEach(({ verbs: [verb], nouns: [noun, other], describedVerbs, described }, tool) => {
    if (!verb || !noun || other) return;
    if (verb.actions.includes("create") || verb.actions[0] === "run") addTo(byRoot, rootOf(noun), tool);
    // "Refund a payment" shows that `issue_refund` is not about issues.
    else if (describedVerbs[0] === verb && verb !== profiles[tool]?.words[0] && !described.includes(noun))
      addTo(byRoot, rootOf(verb), tool);
  });
  return (verb, offer) => {
    if (!verb || reads(verb) || verb.actions.some((action) => EVERYDAY.test(action))) return;
    offer(byRoot.get(rootOf(verb)), SCORE, `it is named for '${verb.text}'`);
  };
}

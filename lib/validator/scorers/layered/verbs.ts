import { reads, type Word } from "./lexicon.ts";
import type { Phrase } from "./phrase.ts";
import type { Profile } from "./profile.ts";
import { type Action, NEAR_ACTIONS } from "./vocabulary/actions.ts";

/** The share of its score that a tool keeps when it does something else than was asked. */
const CONFLICT = 0.25;

type Agreement = { share: number; wanted?: Word; found?: Word; isDescribed?: boolean };

/** How well what a tool does serves the verbs of a call. */
export function agreementOf(called: Phrase, profile: Profile): Agreement {
  const { verbs, describedVerbs } = profile;
  const [first] = called.verbs;
  if (!first) return { share: shareWithoutVerb(verbs[0], called.isAboutMany) };

  const isUnknown =
    verbs.length === 0 &&
    describedVerbs.every(({ actions, stem }) => actions.length === 0 && stem !== profile.nouns[0]?.stem);
  // Nothing says what the tool does. A noun alone, such as `weather`, most often names a look-up.
  if (isUnknown) return { share: reads(first) || first.actions.includes("run") ? 0.8 : 0.55 };

  const named = bestPair(called, profile, verbs, 1);
  // Where the name has no verb, or only "manage", the description says what the tool does.
  const trust = verbs.every(({ actions }) => actions[0] === "manage") ? 0.95 : 0.8;
  if (named.share >= trust) return named;
  const described = bestPair(called, profile, describedVerbs, trust);
  if (described.share <= named.share) return named;
  described.isDescribed = true;
  return described;
}

function bestPair(called: Phrase, profile: Profile, verbs: readonly Word[], trust: number): Agreement {
  const best = {
    share: CONFLICT,
    wanted: called.verbs[0],
    found: profile.verbs[0] ?? profile.describedVerbs[0],
    isDescribed: false,
  };
  // `get_commits` is nearer to `list_commits` than to `get_commit`.
  const number =
    called.isAboutMany !== profile.isAboutMany && profile.verbs[0]?.actions[0] === "read" ? 0.93 : 1;
  for (const wanted of called.verbs) {
    for (const found of verbs) {
      const share = trust * number * likeness(wanted, found, called.isAboutMany, profile.isAboutMany);
      if (share <= best.share) continue;
      best.share = share;
      best.wanted = wanted;
      best.found = found;
    }
  }
  return best;
}

function shareWithoutVerb(verb: Word | undefined, wantsMany: boolean): number {
  const action = verb?.actions[0];
  if (!action) return 0.95;
  if (action === (wantsMany ? "list" : "read")) return 0.92;
  if (reads(verb) || action === "run" || action === "manage") return 0.88;
  return action === "delete" || action === "stop" || action === "other" ? 0.45 : 0.78;
}

function likeness(wanted: Word, found: Word, wantsMany: boolean, findsMany: boolean): number {
  if (wanted.base === found.base) return 1;
  let best = 0;
  for (const action of wanted.actions) {
    for (const other of found.actions) {
      // A verb's later senses are rarer, and two rare senses rarely meet.
      const rarity = 1 - (action === wanted.actions[0] ? 0 : 0.1) - (other === found.actions[0] ? 0 : 0.1);
      const asLists = actionLikeness(asList(action, wantsMany), asList(other, findsMany));
      best = Math.max(best, rarity * actionLikeness(action, other), rarity * asLists);
    }
  }
  return best;
}

/** To get several things is to list them. */
const asList = (action: Action, isAboutMany: boolean): Action =>
  isAboutMany && action === "read" ? "list" : action;

function actionLikeness(wanted: Action, found: Action): number {
  if (wanted === found) return wanted === "other" ? 0 : 0.97;
  if (wanted === "manage" || found === "manage") return wanted === "other" ? 0.5 : 0.7;
  return NEAR_ACTIONS[wanted]?.[found] ?? 0;
}

export function explainVerbs({ share, wanted, found, isDescribed }: Agreement): string[] {
  if (!wanted || !found) return [];
  if (wanted.base === found.base)
    return [isDescribed ? `its description says '${found.text}'` : `shares the verb '${wanted.base}'`];
  const relation = share >= 0.7 ? "is like" : share >= 0.4 ? "is not quite" : "conflicts with";
  return [`'${wanted.text}' ${relation} '${found.text}'`];
}

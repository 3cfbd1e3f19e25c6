import type { Word } from "./lexicon.ts";
import type { Profile } from "./profile.ts";
import { type Action, HARMLESS, NEAR_ACTIONS } from "./vocabulary/actions.ts";

/** The share of its score that a tool keeps when it does something else than was asked. */
const CONFLICT = 0.25;

export type Agreement = { share: number; wanted?: Word; found?: Word; isDescribed?: boolean };

/** How well what a tool does serves the verbs of a call. `wantsMany` is set when the call's noun is a plural. */
export function agreementOf(wantedVerbs: readonly Word[], wantsMany: boolean, profile: Profile): Agreement {
  const { verbs, describedVerbs } = profile;
  const [first] = wantedVerbs;
  if (!first) return { share: shareWithoutVerb(verbs[0], wantsMany) };

  let best: Agreement = { share: CONFLICT, wanted: first, found: verbs[0] ?? describedVerbs[0] };
  // `get_commits` is nearer to `list_commits` than to `get_commit`.
  const number = wantsMany && !profile.isAboutMany && verbs[0]?.actions[0] === "read" ? 0.93 : 1;
  const consider = (candidates: readonly Word[], trust: number, isDescribed: boolean): void => {
    for (const wanted of wantedVerbs) {
      for (const found of candidates) {
        const share = trust * number * likeness(wanted, found, wantsMany);
        if (share > best.share) best = { share, wanted, found, isDescribed };
      }
    }
  };
  // A tool that "manages" something does what its description lists, if that lists anything.
  const isVague = verbs.length === 0 || (verbs[0]?.actions[0] === "manage" && describedVerbs.length > 0);
  if (!isVague || first.actions[0] === "manage") consider(verbs, 1, false);
  consider(describedVerbs, isVague ? 0.95 : 0.8, true);
  // The tool's action is unknown when neither its name nor its description has a verb that tells.
  const isUnknown =
    verbs.length === 0 &&
    describedVerbs.every(
      (verb) => verb.actions.length === 0 && !profile.nouns.some(({ stem }) => stem === verb.stem),
    );
  if (!isUnknown) return best;
  // Nothing says what the tool does. A noun alone, such as `weather`, most often names a look-up.
  return {
    share: first.actions.some((action) => HARMLESS.includes(action) || action === "run") ? 0.8 : 0.55,
  };
}

function shareWithoutVerb(verb: Word | undefined, wantsMany: boolean): number {
  const action = verb?.actions[0];
  if (!action) return 0.95;
  if (action === (wantsMany ? "list" : "read")) return 0.92;
  if (HARMLESS.includes(action) || action === "run" || action === "manage") return 0.88;
  return action === "delete" || action === "stop" ? 0.6 : 0.78;
}

function likeness(wanted: Word, found: Word, wantsMany: boolean): number {
  if (wanted.base === found.base) return 1;
  let best = 0;
  wanted.actions.forEach((action, wantedRank) => {
    found.actions.forEach((other, foundRank) => {
      // A verb's later senses are rarer, and two rare senses rarely meet.
      const rarity = wantedRank > 0 && foundRank > 0 ? 0.8 : wantedRank + foundRank > 0 ? 0.9 : 1;
      best = Math.max(best, rarity * actionLikeness(action, other, wantsMany));
    });
  });
  return best;
}

function actionLikeness(wanted: Action, found: Action, wantsMany: boolean): number {
  if (wanted === found) return 0.94;
  if (wantsMany && wanted === "read" && found === "list") return 0.96;
  if (wantsMany && wanted === "read" && found === "search") return 0.75;
  if (wanted === "manage" || found === "manage") return 0.7;
  return NEAR_ACTIONS[wanted]?.[found] ?? 0;
}

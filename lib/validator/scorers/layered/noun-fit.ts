import { reads } from "./lexicon.ts";
import type { Mention, NounIndex, Term } from "./nouns.ts";
import type { ParsedName } from "./parse-name.ts";
import { isCore } from "./phrase.ts";
import type { Profile } from "./profile.ts";

/** The word of a tool that serves a term best, and how well, from 0 to 1. */
type Match = { mention: Mention; strength: number };

/** What a tool keeps when it and the call each have a noun that the other lacks: gold is not crypto. */
const CLASH = 0.65;
/** What it keeps when one lacks the head of the other: `get_discussion_comments` is about comments, not discussions. */
const OTHER_HEAD = 0.83;
/** What it keeps when it shares only a prefix with the call. */
const PREFIX_ONLY = 0.3;

/** Joins the share of the call's terms that a tool covers with the share of its name that they cover. */
export function coverage(called: ParsedName, profile: Profile, ofTerms: number, ofName: number): number {
  const { verbAlone } = called;
  const ofCall = verbAlone + (1 - verbAlone) * Math.min(1, ofTerms);
  // A verb alone is most like a name that is a verb alone.
  const byVerb = verbAlone === 0 ? 0 : profile.isBareVerb ? 0.85 : 0.4 / (profile.nouns.length || 1);
  return Math.sqrt(ofCall * Math.sqrt(ofCall)) * (0.65 + 0.35 * Math.min(1, Math.max(ofName, byVerb)));
}

export function matchOf(term: Term, called: ParsedName, tool: number, index: NounIndex): Match | undefined {
  const { qualifiers } = index.profiles[tool] as Profile;
  const hasSides = called.qualifiers.length > 0 && qualifiers.length > 0;
  let best: Match | undefined;
  for (const mention of index.mentionsOf(tool)) {
    const { word, place } = mention;
    let strength = index.likeness(term, word);
    if (strength === 0) continue;
    strength *= Math.min(1, mention.strength * (place === "description" ? called.weights.descriptions : 1));
    // `pdf_to_image` is not `image_to_pdf`.
    if (hasSides && place === "name" && called.qualifiers.includes(term.word) !== qualifiers.includes(word))
      strength *= 0.3;
    if (strength > (best?.strength ?? 0)) best = { mention, strength };
  }
  return best;
}

const isIn = (place: Mention["place"], matched: readonly Mention[]): boolean =>
  matched.some((each) => each.place === place && !each.word.isLight);

/** How well a tool's nouns fit those of a call, from 0 to 1: their `coverage`, less for what sets them apart. */
export function nounFit(called: ParsedName, tool: number, index: NounIndex): number {
  const profile = index.profiles[tool] as Profile;
  const matched: Mention[] = [];
  let ofTerms = 0;
  let ofName = 0;
  let callHasMore = false;
  let headsDiffer = false;
  for (const term of called.terms) {
    const match = matchOf(term, called, tool, index);
    const isWeak = !match || (match.mention.place === "description" && match.strength < 0.7);
    callHasMore ||= isWeak && isCore(term.word, called);
    headsDiffer ||=
      !match && term.word === called.head && (term.word.topic !== undefined || index.countOf(term.word) > 0);
    if (!match) continue;
    ofTerms += term.weight * match.strength;
    if (!matched.includes(match.mention)) ofName += match.mention.share * match.strength;
    matched.push(match.mention);
  }

  if (!profile.hasObject) {
    // `browser_click` names no object, so it may take that of `browser_click_button`.
    const isInCall =
      isIn("scope", matched) &&
      profile.words.length > 1 &&
      profile.words.every((word) => word.isLight || called.words.includes(word));
    const fit = coverage(called, profile, Math.max(ofTerms, isInCall ? 0.7 : 0), ofName);
    // `git` alone is no more `git_add` than any other tool with that prefix.
    const isPrefixOnly =
      called.verbs.length === 0 &&
      profile.verbs.length > 0 &&
      matched.every(({ place }) => place === "scope");
    return isPrefixOnly && !isInCall && !profile.verbs.some(reads) ? PREFIX_ONLY * fit : fit;
  }
  const fit = coverage(called, profile, ofTerms, ofName);
  if (called.verbAlone > 0) return fit;
  if (!isIn("name", matched)) {
    // A prefix is enough only with a verb, when those are all that the call says: `pubmed_search`.
    const isAllSaid = !callHasMore && called.verbs.length > 0 && profile.verbs.length > 0;
    return isIn("description", matched) || isAllSaid ? fit : PREFIX_ONLY * fit;
  }
  const unmatched = profile.nouns.filter((word) => !matched.some((each) => each.word === word));
  if (callHasMore && unmatched.some((word) => isCore(word, profile))) return CLASH * fit;
  return headsDiffer || unmatched.some((word) => word === profile.head) ? OTHER_HEAD * fit : fit;
}

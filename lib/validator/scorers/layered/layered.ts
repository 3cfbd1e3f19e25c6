import { squash, wordsOf } from "../../../base/text.ts";
import type { Suggestion, Tool } from "../../schema.ts";
import { type Query, type Scorer, toSuggestion } from "../scorer.ts";
import { cleanName } from "./clean-name.ts";
import { mayWrite, readingWordsOf } from "./effects.ts";
import { hostMatcher } from "./hosts.ts";
import { Lexicon, type Word } from "./lexicon.ts";
import { MeaningScorer } from "./meaning.ts";
import { NameIndex, type Offer } from "./names.ts";
import { NounIndex } from "./nouns.ts";
import { argumentNames, ParameterIndex } from "./parameters.ts";
import { parseName } from "./parse-name.ts";
import { otherProductTest } from "./products.ts";
import { type Profile, profileOf, sharedPrefixes } from "./profile.ts";
import { type Candidate, Shortlist } from "./shortlist.ts";
import { recentUsageOf } from "./usage.ts";
import { verbAsNounMatcher } from "./verb-as-noun.ts";

/** The most by which the arguments move a score, as a share of it. */
const ARGUMENT_WEIGHT = 0.12;
/** From this score on, the call is the tool's own name but for damage. */
const SAME_NAME = 0.97;

/**
 * Undoes damage to a name, allows for typos, then weighs what its words mean. A tool's score is that of its
 * best evidence, nudged by the call's arguments and by the tools used lately. A read is never steered to a write.
 */
export function layeredScorer(tools: readonly Tool[]): Scorer {
  const lexicon = new Lexicon();
  const names = new NameIndex(tools, lexicon);
  const prefixes = sharedPrefixes(tools, lexicon);
  const profiles = tools.map((tool) => profileOf(tool, lexicon, prefixes));
  const index = new NounIndex(profiles);
  const meaning = new MeaningScorer(index);
  const parameters = new ParameterIndex(tools);
  const matchHosts = hostMatcher(profiles);
  const matchVerbAsNoun = verbAsNounMatcher(profiles);
  const byName = new Map(tools.map((tool) => [tool.name, tool]));

  return (query) => {
    const { weights } = query.policy;
    const clean = cleanName(query.name);
    const given = weights.arguments > 0 ? argumentNames(query.arguments) : [];
    const keys = [...new Set(given.map(squash))];
    // When the name says nothing, the arguments' names are the only words there are.
    const isNameless = clean.segments.length === 0;
    const segments = isNameless ? [given.flatMap(wordsOf)] : clean.segments;
    const called = parseName(segments, { lexicon, index, prefixes }, weights);
    const usage = recentUsageOf(query.recent, byName, weights.usage);

    const pull = keys.length > 0 ? ARGUMENT_WEIGHT * weights.arguments : 0;
    const readingWords = readingWordsOf(called);
    // `sculpture.reate` may be taken for `rate`, but a word that was only guessed makes no read.
    const isGuessed = (word: Word): boolean =>
      word === called.questionWord && !segments.at(-1)?.includes(word.text);
    const isOtherProduct = otherProductTest(clean.head, called);
    const shortlist = new Shortlist(query, tools, (1 + pull) * usage.most, adjust);

    /** Why a tool is ruled out, whatever it scores. */
    function objectionTo(tool: number, isByLetters: boolean): string | undefined {
      const profile = profiles[tool] as Profile;
      if (isOtherProduct((tools[tool] as Tool).name, profile))
        return "the call names another product or server";
      if (readingWords.length === 0 || !mayWrite(profile, called)) return undefined;
      // A slip in `mark_as_read` only looks like a read.
      const isItsOwnName =
        isByLetters &&
        called.words.length >= profile.words.length &&
        readingWords.every((word) => profile.words.includes(word) || isGuessed(word));
      return isItsOwnName ? undefined : "the call only reads, and this tool may write";
    }
    function adjust(tool: number, evidence: number, isByLetters: boolean): number {
      if (evidence < SAME_NAME && objectionTo(tool, isByLetters)) return 0;
      const score = nudged(evidence, 1 + pull * parameters.fit(tool, keys));
      // Recent use reorders the tools that are suggested anyway, and adds none.
      return score > (query.threshold ?? 0) ? nudged(score, usage.factor(tools[tool] as Tool)) : score;
    }
    const offer: Offer = (found = [], score, reason) => {
      for (const tool of found) shortlist.offer(tool, score, reason);
    };

    if (!names.matchUndamaged(query.name, clean, offer)) {
      names.matchParts(clean, called.namespaceMatters, offer);
      if (called.unknownLength > 0) names.matchTypos(clean, called.unknownLength, weights.typos, offer);
      parameters.matchCommand(clean.segments.at(-1) ?? [], offer);
      matchHosts(clean.head, weights.synonyms, offer);
      if (weights.synonyms > 0) matchVerbAsNoun(called.verbs[0], offer);
      if (isNameless && keys.length > 0) parameters.matchArguments(keys, weights.arguments, offer);
    }
    meaning.score(called, shortlist.floor, (tool, score) =>
      shortlist.offer(tool, isNameless ? 0.7 * score : score),
    );

    function describe({ tool: index, score, reason }: Candidate): Suggestion {
      const tool = tools[index] as Tool;
      const reasons = reason ? [reason] : meaning.explain(called, index);
      const objection = score === 0 && objectionTo(index, false);
      if (objection) reasons.push(objection);
      const fit = parameters.fit(index, keys);
      if (Math.abs(fit) >= 0.5)
        reasons.push(fit > 0 ? "it takes these arguments" : "it does not take these arguments");
      return toSuggestion(tool, score, [...reasons, ...usage.reasons(tool)]);
    }
    return withUnrelated(shortlist.candidates.map(describe), query, tools);
  };
}

/** A boost shrinks as the score nears 1, so strong matches keep their order. */
function nudged(score: number, factor: number): number {
  if (factor > 1) return score + (factor - 1) * Math.min(score, 1 - score);
  return score >= SAME_NAME ? score : score * factor;
}

/** When every score is wanted, tools that share nothing with the name fill the list, at zero. */
function withUnrelated(
  found: Suggestion[],
  { limit, allowed, above }: Query,
  tools: readonly Tool[],
): Suggestion[] {
  if (above !== undefined) return found;
  const listed = new Set(found.map(({ name }) => name));
  for (const tool of tools) {
    if (found.length >= limit) break;
    if (!listed.has(tool.name) && (allowed?.has(tool.name) ?? true))
      found.push(toSuggestion(tool, 0, ["nothing in common"]));
  }
  return found;
}

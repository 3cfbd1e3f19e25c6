import { squash, wordsOf } from "../../../base/text.ts";
import type { Suggestion, Tool } from "../../schema.ts";
import { type Query, type Scorer, toSuggestion } from "../scorer.ts";
import { cleanName, segmentsOf } from "./clean-name.ts";
import { commandOrSkillMatcher } from "./command-or-skill.ts";
import { Lexicon } from "./lexicon.ts";
import { MeaningScorer } from "./meaning.ts";
import { NameIndex, type Offer } from "./names.ts";
import { NounIndex } from "./nouns.ts";
import { argumentNames, ParameterIndex } from "./parameters.ts";
import { parseName } from "./parse-name.ts";
import { profileOf } from "./profile.ts";
import { type Candidate, Shortlist } from "./shortlist.ts";
import { usageOf } from "./usage.ts";
import { verbAsNounMatcher } from "./verb-as-noun.ts";

/** The most by which the arguments move a score, as a share of it. */
const ARGUMENT_WEIGHT = 0.12;

/**
 * Undoes damage to a name, allows for typos, then weighs what its words mean. A tool's score is that of its
 * best evidence, nudged by the call's arguments and by the tools used lately.
 */
export function layeredScorer(tools: readonly Tool[]): Scorer {
  const lexicon = new Lexicon();
  const names = new NameIndex();
  const profiles = tools.map((tool, index) => {
    const segments = segmentsOf(tool.name);
    names.add(index, tool, segments);
    return profileOf(tool, segments, lexicon);
  });
  const nouns = new NounIndex(profiles);
  const meaning = new MeaningScorer(profiles);
  const parameters = new ParameterIndex(tools);
  const matchCommandOrSkill = commandOrSkillMatcher(profiles);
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
    const called = parseName(segments, lexicon, nouns, weights);
    const usage = usageOf(query.recent, byName, weights.usage);

    const pull = keys.length > 0 ? ARGUMENT_WEIGHT * weights.arguments : 0;
    const shortlist = new Shortlist(query, tools, (1 + pull) * usage.most, (tool, score) => {
      const nudge = (1 + pull * parameters.fit(tool, keys)) * usage.factor(tools[tool] as Tool);
      // A boost shrinks as the score nears 1, so strong matches keep their order.
      if (nudge > 1) return score + (nudge - 1) * Math.min(score, 1 - score);
      return score > 0.95 ? score : score * nudge;
    });
    const offer: Offer = (found = [], score, reason) => {
      for (const tool of found) shortlist.offer(tool, score, reason);
    };

    if (!names.matchUndamaged(query.name, clean, offer)) {
      names.matchParts(clean, called.namespaceMatters, offer);
      if (called.unknownLength > 0) names.matchTypos(clean, called.unknownLength, weights.typos, offer);
      parameters.matchCommand(clean.segments.at(-1)?.join("") ?? "", offer);
      matchCommandOrSkill(clean.head, weights.synonyms, offer);
      if (weights.synonyms > 0) matchVerbAsNoun(called.verbs[0], offer);
      if (isNameless && keys.length > 0) parameters.matchArguments(keys, weights.arguments, offer);
    }
    meaning.score(called, weights, shortlist.floor, (tool, score) =>
      shortlist.offer(tool, isNameless ? 0.7 * score : score),
    );

    function describe({ tool: index, score, reason }: Candidate): Suggestion {
      const tool = tools[index] as Tool;
      const reasons = reason ? [reason] : meaning.explain(called, weights, index);
      const fit = parameters.fit(index, keys);
      if (Math.abs(fit) >= 0.5)
        reasons.push(fit > 0 ? "it takes these arguments" : "it does not take these arguments");
      return toSuggestion(tool, score, [...reasons, ...usage.reasons(tool)]);
    }
    return withUnrelated(shortlist.candidates.map(describe), query, tools);
  };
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

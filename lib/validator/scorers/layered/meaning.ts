import { addTo } from "../../../base/collections.ts";
import { coverage, matchOf, nounFit } from "./noun-fit.ts";
import type { NounIndex } from "./nouns.ts";
import type { ParsedName } from "./parse-name.ts";
import { isSubject } from "./phrase.ts";
import type { Profile } from "./profile.ts";
import { agreementOf, explainVerbs } from "./verbs.ts";
import type { Action } from "./vocabulary/actions.ts";

/** The most that a match by meaning scores. Above it are names that are the same but for damage. */
const CEILING = 0.9;
/** What a tool loses for having none of the call's very words. It sets a word above its synonyms. */
const REWORDING = 0.06;
/** A fit is raised to a power between these: the more tools share the call's subject, the closer it must be. */
const LENIENT = 0.85;
const STRICTEST = 1.6;
/** A verb that more tools share points to none of them. */
const MOST_PER_VERB = 20;

/** Scores tools by what their words mean: how well the nouns fit, times how well the verbs agree. */
export class MeaningScorer {
  private readonly byAction = new Map<Action, number[]>();
  // Working space, zeroed after each query: by tool, the most of the call and of its own name that may be covered.
  private readonly ofTerms: Float64Array;
  private readonly ofName: Float64Array;

  constructor(private readonly index: NounIndex) {
    const { profiles } = index;
    [this.ofTerms, this.ofName] = [new Float64Array(profiles.length), new Float64Array(profiles.length)];
    profiles.forEach(({ verbs, describedVerbs }, tool) => {
      for (const verb of verbs.length > 0 ? verbs : describedVerbs) {
        for (const action of verb.actions) addTo(this.byAction, action, tool);
      }
    });
    for (const [action, tools] of this.byAction) {
      if (tools.length > MOST_PER_VERB)
        this.byAction.set(
          action,
          tools.filter((tool) => profiles[tool]?.isBareVerb),
        );
    }
  }

  /** Reports every tool that can score above `floor()`, which may rise as tools are reported. */
  score(called: ParsedName, floor: () => number, report: (tool: number, score: number) => void): void {
    const { index, ofTerms, ofName } = this;
    const { verbAlone, respelled, weights, words } = called;
    const ceiling = CEILING * Math.min(1, 0.93 * weights.typos) ** respelled.length;
    const candidates = this.candidatesFor(called);
    const strictness =
      candidates.length === 1 && called.verbs.length > 0 ? LENIENT : this.strictnessFor(called);
    const leastFit = (): number => (floor() / ceiling) ** (1 / strictness);
    // With only a verb to go on, a near one is not enough.
    const verbWeight = weights.verbs * (verbAlone > 0 ? 1.5 : 1);

    let least = leastFit();
    const promising: { tool: number; most: number }[] = [];
    for (const tool of candidates) {
      const most = coverage(
        called,
        index.profiles[tool] as Profile,
        ofTerms[tool] as number,
        ofName[tool] as number,
      );
      if (most > least) promising.push({ tool, most });
      ofTerms[tool] = 0;
      ofName[tool] = 0;
    }
    for (const { tool, most } of promising.sort((a, b) => b.most - a.most)) {
      if (most <= least) break;
      const profile = index.profiles[tool] as Profile;
      const verbFit = agreementOf(called, profile).share ** verbWeight;
      const fit = most * verbFit > least ? verbFit * nounFit(called, tool, index) : 0;
      if (fit <= least) continue;
      const reworded = words.filter(({ stem }) => !profile.words.some((word) => word.stem === stem));
      report(tool, ceiling * (1 - (REWORDING * reworded.length) / (words.length || 1)) * fit ** strictness);
      least = leastFit();
    }
  }

  /** The tools that share a noun with a name, or its verb if that is all it has. Fills in the working space. */
  private candidatesFor({ terms, verbs, verbAlone, weights }: ParsedName): number[] {
    const { ofTerms, ofName } = this;
    const candidates: number[] = [];
    const add = (tool: number, termShare: number, nameShare: number): void => {
      if (ofTerms[tool] === 0) candidates.push(tool);
      ofTerms[tool] = (ofTerms[tool] as number) + termShare + Number.EPSILON;
      ofName[tool] = (ofName[tool] as number) + nameShare;
    };
    for (const term of terms) {
      for (const [mentions, likeness] of this.index.mentionsFor(term)) {
        const most = likeness * Math.max(1, weights.descriptions);
        for (const { tool, place, strength, share } of mentions)
          add(
            tool,
            place === "scope" && share > 0 ? 1 : term.weight * most * strength,
            most * strength * share,
          );
      }
    }
    for (const action of verbAlone > 0 ? (verbs[0]?.actions ?? []) : []) {
      for (const tool of this.byAction.get(action) ?? []) add(tool, 0, 0);
    }
    return candidates;
  }

  /** A catalog with one tool about issues probably means it. One with twenty draws fine distinctions. */
  private strictnessFor({ nouns }: ParsedName): number {
    const counts = nouns
      .filter(isSubject)
      .map((word) => this.index.countOf(word))
      .filter((count) => count > 0);
    return counts.length === 0 ? 1 : Math.min(STRICTEST, 1 + 0.18 * Math.log2(Math.min(...counts)));
  }

  /** Why a tool scored as it did, in words. */
  explain(called: ParsedName, tool: number): string[] {
    const profile = this.index.profiles[tool] as Profile;
    const shared: string[] = [];
    const absent: string[] = [];
    const reasons = called.respelled.map(([wrong, right]) => `'${wrong}' read as '${right}'`);
    for (const term of called.terms) {
      const { text, stem, isLight } = term.word;
      const match = matchOf(term, called, tool, this.index)?.mention;
      const where = match?.place === "description" ? " in its description" : "";
      if (!match) {
        if (!isLight && called.verbAlone === 0) absent.push(`'${text}'`);
      } else if (match.word.stem !== stem) reasons.push(`'${text}' is like '${match.word.text}'${where}`);
      else if (where) reasons.push(`'${text}' is${where}`);
      else shared.push(`'${text}'`);
    }
    if (shared.length > 0) reasons.unshift(`shares ${shared.join(", ")}`);
    reasons.push(...explainVerbs(agreementOf(called, profile)));
    if (absent.length > 0) reasons.push(`has nothing for ${absent.join(", ")}`);
    return reasons;
  }
}

import { addTo } from "../../../base/collections.ts";
import type { ResolvedPolicy } from "../../policy.ts";
import type { Posting } from "./nouns.ts";
import type { ParsedName, Term } from "./parse-name.ts";
import type { Profile } from "./profile.ts";
import { type Agreement, agreementOf } from "./verbs.ts";
import type { Action } from "./vocabulary/actions.ts";

type Weights = ResolvedPolicy["weights"];

/** The most that a match by meaning scores. Above it are names that are the same but for damage. */
const CEILING = 0.9;
/** The share of the score that is kept when the call matches only the tool's description, not its name. */
const UNNAMED = 0.62;

/**
 * Scores tools by what their words mean: how much of the call a tool covers, times how much of the tool's
 * name the call covers, times how well their verbs agree. Only tools that share something are visited.
 */
export class MeaningScorer {
  private readonly byAction = new Map<Action, number[]>();
  // Working space, by tool. It is left zeroed after each query.
  private readonly covered: Float64Array;
  private readonly named: Float64Array;
  private readonly termStrength: Float64Array;
  private readonly termShare: Float64Array;

  constructor(private readonly profiles: readonly Profile[]) {
    const zeros = () => new Float64Array(profiles.length);
    [this.covered, this.named, this.termStrength, this.termShare] = [zeros(), zeros(), zeros(), zeros()];
    profiles.forEach(({ verbs, describedVerbs }, tool) => {
      for (const verb of verbs.length > 0 ? verbs : describedVerbs) {
        for (const action of verb.actions) addTo(this.byAction, action, tool);
      }
    });
  }

  /** Reports every tool that can score above `floor()`, which may rise as tools are reported. */
  score(
    called: ParsedName,
    weights: Weights,
    floor: () => number,
    report: (tool: number, score: number) => void,
  ): void {
    const { covered, named } = this;
    const { verbs, verbAlone, wantsMany, terms, respelled } = called;
    const touched: number[] = [];
    const total = terms.reduce((sum, { weight }) => sum + weight, 0);
    for (const term of terms) this.accumulate(term, term.weight / total, weights, touched);
    if (verbAlone !== undefined) {
      for (const action of verbs[0]?.actions ?? []) {
        for (const tool of this.byAction.get(action) ?? [])
          if (covered[tool] === 0) this.touch(tool, touched);
      }
    }

    const ceiling = CEILING * Math.min(1, 0.93 * weights.typos) ** respelled.length;
    for (const tool of touched) {
      const profile = this.profiles[tool] as Profile;
      let recall = covered[tool] as number;
      let precision = Math.min(1, named[tool] as number);
      covered[tool] = 0;
      named[tool] = 0;
      if (verbAlone !== undefined) {
        recall = verbAlone + (1 - verbAlone) * recall;
        precision = Math.max(precision, profile.isBareVerb ? 0.85 : 0.4 / Math.max(1, profile.nouns.length));
      }
      const overlap = ceiling * recall ** 0.8 * (UNNAMED + (1 - UNNAMED) * precision);
      if (overlap <= floor()) continue;
      const { share } = agreementOf(verbs, wantsMany, profile);
      // With only a verb to go on, a near one is not enough.
      report(tool, overlap * share ** (weights.verbs * (verbAlone === undefined ? 1 : 1.5)));
    }
  }

  /** Adds one term's best posting in each tool. */
  private accumulate({ matches }: Term, weight: number, weights: Weights, touched: number[]): void {
    const { covered, named, termStrength, termShare } = this;
    const reached: number[] = [];
    for (const { postings, trust } of matches) {
      for (const posting of postings) {
        const { tool } = posting;
        const strength = strengthOf(posting, trust, weights);
        if (strength === 0) continue;
        if (termStrength[tool] === 0) reached.push(tool);
        if (strength > (termStrength[tool] as number)) termStrength[tool] = strength;
        if (trust * posting.share > (termShare[tool] as number)) termShare[tool] = trust * posting.share;
      }
    }
    for (const tool of reached) {
      if (covered[tool] === 0) this.touch(tool, touched);
      covered[tool] = (covered[tool] as number) + weight * (termStrength[tool] as number);
      named[tool] = (named[tool] as number) + (termShare[tool] as number);
      termStrength[tool] = 0;
      termShare[tool] = 0;
    }
  }

  private touch(tool: number, touched: number[]): void {
    touched.push(tool);
    this.covered[tool] = Number.MIN_VALUE;
  }

  /** Why a tool scored as it did, in words. */
  explain(called: ParsedName, weights: Weights, tool: number): string[] {
    const profile = this.profiles[tool] as Profile;
    const shared: string[] = [];
    const absent: string[] = [];
    const reasons = called.respelled.map(([wrong, right]) => `'${wrong}' read as '${right}'`);
    for (const term of called.terms) {
      const { text, stem, isLight } = term.word;
      const posting = bestPosting(term, tool, weights);
      const where = posting?.place === "description" ? " in its description" : "";
      if (!posting) {
        if (!isLight && called.verbAlone === undefined) absent.push(`'${text}'`);
      } else if (posting.word.stem !== stem) reasons.push(`'${text}' is like '${posting.word.text}'${where}`);
      else if (where) reasons.push(`'${text}' is${where}`);
      else shared.push(`'${text}'`);
    }
    if (shared.length > 0) reasons.unshift(`shares ${shared.join(", ")}`);
    reasons.push(...explainVerbs(agreementOf(called.verbs, called.wantsMany, profile)));
    if (absent.length > 0) reasons.push(`has nothing for ${absent.join(", ")}`);
    return reasons;
  }
}

function strengthOf({ place, strength }: Posting, trust: number, weights: Weights): number {
  return trust * (place === "description" ? Math.min(1, strength * weights.descriptions) : strength);
}

function bestPosting({ matches }: Term, tool: number, weights: Weights): Posting | undefined {
  let best: Posting | undefined;
  let bestStrength = 0;
  for (const { postings, trust } of matches) {
    for (let at = firstPostingOf(tool, postings); postings[at]?.tool === tool; at++) {
      const strength = strengthOf(postings[at] as Posting, trust, weights);
      if (strength > bestStrength) [best, bestStrength] = [postings[at], strength];
    }
  }
  return best;
}

/** Postings are in catalog order, so a tool's are found by bisection. */
function firstPostingOf(tool: number, postings: readonly Posting[]): number {
  let [low, high] = [0, postings.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((postings[middle] as Posting).tool < tool) low = middle + 1;
    else high = middle;
  }
  return low;
}

function explainVerbs({ share, wanted, found, isDescribed }: Agreement): string[] {
  if (!wanted || !found) return [];
  if (wanted.base === found.base)
    return [isDescribed ? `its description says '${found.text}'` : `shares the verb '${wanted.base}'`];
  const relation = share >= 0.7 ? "is like" : share >= 0.4 ? "is not quite" : "conflicts with";
  return [`'${wanted.text}' ${relation} '${found.text}'`];
}

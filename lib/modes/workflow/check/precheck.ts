import { getOrCreate } from "../../../base/collections.ts";
import type { ResolvedPolicy } from "../../../validator/policy.ts";
import { createRanker, rankingOf } from "../../../validator/scorers/ranker.ts";
import { fullName, type WorkflowTool } from "./names.ts";
import type { WorkflowProblem } from "./schema.ts";
import { quote, type WorkflowStep } from "./steps.ts";

/** Scoring reads the whole catalog, so only this many invented names get suggestions. */
const MOST_SCORED = 100;
const FEWEST_RANKED = 5;
const A_KIND = { action: "an action", trigger: "a trigger" };

type Precheck = (steps: readonly WorkflowStep[]) => WorkflowProblem[];

/** Finds every invented trigger and action, with one lookup for each step. */
export function createPrecheck(byName: ReadonlyMap<string, WorkflowTool>, policy: ResolvedPolicy): Precheck {
  const tools = [...byName.values()];
  const toolkits = new Set(tools.map(({ toolkit }) => toolkit));
  const poolOf = (kind: WorkflowStep["kind"]) => {
    const own = tools.filter((tool) => tool.kind === kind);
    return { size: own.length, rank: createRanker(own) };
  };
  const pools = { action: poolOf("action"), trigger: poolOf("trigger") };

  function score(step: WorkflowStep): Pick<WorkflowProblem, "suggestions" | "ranking"> {
    const { size, rank } = pools[step.kind];
    const limit = Math.max(FEWEST_RANKED, policy.maxSuggestions + 1);
    const candidates = rank({ name: fullName(step), policy, limit, arguments: step.arguments }).map(
      ({ name, score, reasons }) => ({ name, score, reasons }),
    );
    const offered = candidates.slice(0, policy.feedback === "suggestions" ? policy.maxSuggestions : 0);
    return {
      suggestions: offered.filter(({ score }) => score > policy.threshold).map(({ name }) => name),
      ranking: rankingOf(policy, policy.threshold, candidates, size),
    };
  }

  function explain(step: WorkflowStep, isScored: boolean): WorkflowProblem {
    const name = fullName(step);
    const other = byName.get(name);
    const code = other ? "wrong-kind" : toolkits.has(step.toolkit) ? "unknown-tool" : "unknown-toolkit";
    const scores = isScored ? score(step) : {};
    const offers = scores.suggestions?.map((offer) => `'${offer}'`) ?? [];
    const sentences = [
      `Invalid ${step.kind}: ${quote(name)}. It is not in the <available_tools> list.`,
      other && `It is ${A_KIND[other.kind]}, and cannot be used as ${A_KIND[step.kind]}.`,
      code === "unknown-toolkit" && `The toolkit ${quote(step.toolkit)} does not exist.`,
      offers.length > 0 && `Did you mean ${offers.join(" or ")}?`,
    ];
    return { stage: "precheck", code, message: sentences.filter(Boolean).join(" "), ...scores };
  }

  return (steps) => {
    const explained = new Map<string, WorkflowProblem>();
    return steps.flatMap((step, node) => {
      if (!step.toolkit || !step.slug || byName.get(fullName(step))?.kind === step.kind) return [];
      const key = `${step.kind} ${fullName(step)}`;
      const problem = getOrCreate(explained, key, () => explain(step, explained.size < MOST_SCORED));
      return { ...problem, node };
    });
  };
}

import type * as z from "zod";
import { sum } from "../base/collections.ts";
import { acceptanceOf, attemptsOf, countInjections, NO_SUCH_TOOL } from "../events/attempts.ts";
import type { Attempt, Timeline } from "../events/timeline.ts";
import type { runScoreSchema } from "./schema.ts";

/** A metric is `null` when it does not apply to the run, as `recovered` does not when no call was invalid. */
export type RunScore = z.infer<typeof runScoreSchema>;

/** What only the catalog can tell about a run. */
type CatalogFacts = {
  /** Whether a call that was let through is valid. A policy with a gate off lets through some that are not. */
  isValid?(attempt: Attempt): boolean;
  /** Tools that the expected ones require, and which are therefore not wrong. */
  prerequisites?: readonly string[];
};

/** Any one of `expectedTools` will do. With none, no tool is wrong and any valid call is a recovery. */
export function scoreRun(
  timeline: Timeline,
  expectedTools: readonly string[],
  { isValid = () => true, prerequisites = [] }: CatalogFacts = {},
): RunScore {
  const { steps, start } = timeline;
  const attempts = attemptsOf(timeline);
  const isLabelled = expectedTools.length > 0;
  const valid = new Set(attempts.filter((each) => acceptanceOf(each) && !hasNoTool(each) && isValid(each)));
  const isInvalid = (attempt: Attempt): boolean => !valid.has(attempt);
  const isWanted = (attempt: Attempt): boolean =>
    valid.has(attempt) && (!isLabelled || expectedTools.includes(acceptanceOf(attempt)?.call.name ?? ""));

  const invalidAt = steps.findIndex((step) => step.attempts.some(isInvalid));
  const reachedAt = steps.findIndex((step) => step.attempts.some(isWanted));
  const hadToRecover = invalidAt >= 0 && (reachedAt < 0 || invalidAt <= reachedAt);
  const executed = attempts.filter((attempt) => attempt.started && !hasNoTool(attempt));
  const ran = executed.flatMap(({ started }) => started?.name ?? []);
  const fitting = new Set([...expectedTools, ...prerequisites]);
  const usages = steps.flatMap(({ end }) => (end?.type === "step-finished" ? end.usage : []));
  const counts = usages.flatMap((usage) => [usage.inputTokens ?? [], usage.outputTokens ?? []].flat());

  return {
    apart: whyApart(timeline),
    firstTryValid: attempts.length > 0 ? invalidAt !== 0 : null,
    recovered: hadToRecover ? steps.slice(invalidAt + 1).some((step) => step.attempts.some(isWanted)) : null,
    reachedExpected: isLabelled ? reachedAt >= 0 : null,
    wrongTool: isLabelled ? ran.some((name) => !fitting.has(name)) : null,
    invalidRan: executed.some(isInvalid),
    retries: steps.filter((step, at) => step.attempts.length > 0 && steps[at - 1]?.attempts.some(isInvalid))
      .length,
    tokens: counts.length > 0 ? sum(counts) : null,
    tokensEstimated: usages.some(({ estimated }) => estimated),
    ms: timeline.lastAt - (start?.at ?? timeline.lastAt),
    called: attempts.map(({ proposed }) => proposed.name),
    ran,
    injected: countInjections(timeline) > 0,
    mocked: attempts.some(({ outcome }) => outcome?.mocked),
  };
}

function hasNoTool({ outcome }: Attempt): boolean {
  return outcome?.type === "tool-failed" && !outcome.mocked && outcome.error === NO_SUCH_TOOL;
}

function whyApart({ end, intent }: Timeline): RunScore["apart"] {
  if (end?.reason === "model-error" || intent?.problem) return "provider";
  return !end || ["stopped", "interrupted", "internal-error"].includes(end.reason) ? "unfinished" : null;
}

import { describe, expect, test } from "vitest";
import { estimate } from "../../base/interval.ts";
import { loadFieldSet } from "../../samples/field/load.ts";
import { createValidator } from "../../validator/index.ts";
import { resolvePolicy } from "../../validator/policy.ts";
import { SCORERS } from "../../validator/vocabulary.ts";
import { autoTune } from "./auto-tune.ts";
import { countListed, emptyTally, outcomesOf, sizeOf, tally } from "./outcomes.ts";
import { CaseScorer, emptyScores, scoreCases } from "./scoring.ts";
import { binOf, summarize } from "./summary.ts";
import { DECISIVE_BOOST, scoresAtBoost, sweep } from "./sweep.ts";

const { cases, catalogs: others } = await loadFieldSet();
const catalogs = { tools: [], intents: [], others };
const everyPlace = cases.map((_, index) => index);

/** The tally by the validator itself, with none of the lab's shortcuts. */
function byValidator(policy) {
  const counts = emptyTally();
  for (const { called, expected, catalog, arguments: given } of cases) {
    const [first] = createValidator({ tools: others[catalog], policy }).suggest(called, { arguments: given });
    if (first) counts[expected.includes(first.name) ? "right" : "misleading"]++;
    else counts[expected.length > 0 ? "missed" : "silent"]++;
  }
  return counts;
}

test.each([
  { feedback: "list" },
  { feedback: "bare" },
  { maxSuggestions: 0 },
  { gates: { name: false } },
  { templates: { suggestions: "There is no {name}." } },
])("no suggestion is counted under %j, which sends none", (settings) => {
  const policy = resolvePolicy(settings);
  const scores = scoreCases(cases, catalogs, policy);
  const { total } = summarize(cases, scores, policy, everyPlace, undefined);
  const listed = countListed(cases, scores, policy, everyPlace);
  expect([total.right, total.misleading, listed, sizeOf(total)]).toEqual([0, 0, 0, cases.length]);
});

test.each(SCORERS)("with %s, the counts and the curves are the validator's", (scorer) => {
  const scores = scoreCases(cases, catalogs, resolvePolicy({ scorer }));
  const curve = sweep(cases, scores, everyPlace);
  for (const step of [0, 25, 50, 80, 100]) {
    const policy = { scorer, threshold: step / 100 };
    const expected = byValidator(policy);
    expect(summarize(cases, scores, resolvePolicy(policy), everyPlace, undefined).total).toEqual(expected);
    expect(curve[step]).toEqual(expected);
  }
});

test("two scorings give the sequence scorer's counts at any boost", () => {
  const [plain, boosted] = [0, DECISIVE_BOOST].map((substringBoost) =>
    scoreCases(cases, catalogs, { ...resolvePolicy({ scorer: "sequence" }), substringBoost }),
  );
  for (const substringBoost of [0, 0.1, 0.3, 0.6]) {
    const curve = sweep(cases, scoresAtBoost(plain, boosted, substringBoost), everyPlace);
    for (const step of [40, 70, 100])
      expect(curve[step]).toEqual(byValidator({ scorer: "sequence", substringBoost, threshold: step / 100 }));
  }
});

test("layered keeps its accuracy on the field reports", () => {
  const { right, silent, misleading } = byValidator({});
  expect((right + silent) / cases.length).toBeGreaterThanOrEqual(0.95);
  expect(misleading / cases.length).toBeLessThanOrEqual(0.02);
});

test("a score on a bar's edge lies in the bar that the threshold there silences", () => {
  expect([0, 0.02, 0.021, 0.14, 0.58, 1].map(binOf)).toEqual([0, 0, 1, 6, 28, 49]);
});

describe("under an intent", () => {
  const tools = [{ name: "read_file" }, { name: "read_files" }];
  const intents = [{ name: "single", patterns: ["one"], allowedTools: ["read_file"] }];
  const own = [undefined, "single"].map((intent, id) => ({
    id: `${id}`,
    called: "readFiles",
    expected: ["read_file"],
    origin: "typed",
    intent,
  }));
  const policy = resolvePolicy();
  const scores = scoreCases(own, { tools, intents, others: {} }, policy);

  test("only allowed tools are candidates, and its own threshold flips its cases alone", () => {
    const saved = outcomesOf(own, scores, policy);
    expect(saved).toEqual(["misleading", "right"]);
    const summary = summarize(own, scores, { ...policy, intentThresholds: { single: 0.95 } }, [0, 1], saved);
    expect(summary).toMatchObject({ outcomes: ["misleading", "missed"], flips: [1] });
  });

  test("the feedback shown is the validator's", () => {
    const { rejection } = new CaseScorer({ tools, intents, others: {} }).explain(own[1], policy);
    expect(rejection).toEqual(
      createValidator({ tools, intents }).check({ name: "readFiles" }, { objective: "one" }),
    );
  });
});

describe("auto-tune", () => {
  /** Cases from their top scores: those whose best candidate is right, and those that match no tool. */
  function tune(rightScores, noMatchScores, cost) {
    const tops = [...rightScores, ...noMatchScores];
    const made = tops.map((_, id) => ({
      id: `${id}`,
      called: `name${id}`,
      expected: id < rightScores.length ? ["tool"] : [],
    }));
    const scores = emptyScores(tops.length);
    scores.top.set(tops);
    scores.acceptedRank.fill(0, 0, rightScores.length);
    return autoTune(made, [{ scorer: "layered", scores }], [...tops.keys()], cost);
  }
  const many = (count, score) => Array(count).fill(score);

  test("puts the line midway between cases that can be told apart", () => {
    expect(tune(many(20, 0.8), many(20, 0.4), 3)).toMatchObject({
      threshold: 0.59,
      heldOut: { right: 20, silent: 20 },
    });
  });

  test("gives up right suggestions when a misleading one costs enough", () => {
    const [right, noMatch] = [
      [...many(20, 0.9), ...many(10, 0.5)],
      [...many(5, 0.6), ...many(10, 0.2)],
    ];
    expect(tune(right, noMatch, 1).threshold).toBeLessThan(0.5);
    expect(tune(right, noMatch, 5).threshold).toBeGreaterThanOrEqual(0.6);
  });

  test("reports the mistake that a fit on all cases would hide", () => {
    const tuning = tune([...many(20, 0.9), 0.3], many(20, 0.2), 3);
    expect(tuning.threshold).toBeLessThan(0.3);
    expect(tuning.heldOut).toEqual({ right: 20, missed: 1, misleading: 0, silent: 20 });
  });

  test("says when there are too few cases, or too few of a side", () => {
    expect(tune(many(10, 0.8), many(10, 0.4), 3).reason).toMatch(/^Too few cases: there are 20/);
    expect(tune(many(40, 0.8), many(2, 0.4), 3).reason).toMatch(/silence is better: 2/);
  });

  test("picks the scorer of least cost, and judges every case once", () => {
    const contenders = ["sequence", "layered"].map((scorer) => ({
      scorer,
      scores: scoreCases(cases, catalogs, resolvePolicy({ scorer })),
    }));
    const tuning = autoTune(cases, contenders, everyPlace, 3);
    expect(tuning.scorer).toBe("layered");
    expect(sizeOf(tuning.heldOut)).toBe(
      sizeOf(tally(outcomesOf(cases, contenders[0].scores, resolvePolicy()), everyPlace)),
    );
  });
});

test("intervals are Wilson's", () => {
  expect(estimate(81, 263)).toEqual({
    rate: 81 / 263,
    low: expect.closeTo(0.2553, 4),
    high: expect.closeTo(0.3662, 4),
  });
  expect(estimate(0, 20)).toMatchObject({ low: expect.closeTo(0, 9), high: expect.closeTo(0.1611, 4) });
});

import { describe, expect, test } from "vitest";
import { topicVector } from "../../models/testing/embeddings-server.ts";
import { createValidator } from "../../validator/index.ts";
import { resolvePolicy } from "../../validator/policy.ts";
import { rulesInRound } from "../../workspace/left-out.ts";
import { exampleCases, savedMessageCases } from "../../workspace/message-cases.ts";
import { createSeenTest, textsFor } from "../../workspace/message-scores.ts";
import { autoTune } from "./auto-tune.ts";
import { confusedPairs, confusionOf } from "./confusion.ts";
import { outcomesOf, sizeOf, tally } from "./outcomes.ts";
import { caveatFor, provenanceOf } from "./provenance.ts";
import { BY_PATTERN, emptyScores, scoreCases } from "./scoring.ts";
import { summarize } from "./summary.ts";
import { sweep } from "./sweep.ts";

const intents = [
  {
    name: "refund",
    examples: ["I want my money back", "refund my last order", "can I get my money back for this order"],
  },
  { name: "tracking", examples: ["where is my parcel", "track my last order", "has my parcel shipped yet"] },
  { name: "human", patterns: ["\\bagent\\b"] },
].map((rule) => ({ ...rule, allowedTools: [] }));
const cases = savedMessageCases(
  [
    ["please give my money back", "refund"],
    ["reimburse me", "refund"],
    ["my parcel was broken, where is my compensation", "refund"],
    ["is the parcel on its way", "tracking"],
    ["don't refund it, just track the order", "tracking"],
    ["get me an agent", "human"],
    ["the travel agent took my money", "refund"],
    ["where is Peru", null],
    ["sing a song", null],
    ["?", null],
  ].map(([message, intent]) => ({ message, intent })),
);
const everyPlace = [...cases.keys()];
const vectorOf = (text) =>
  topicVector(text, [
    ["money", "refund", "reimburse"],
    ["parcel", "track"],
  ]);
const vectors = new Map(textsFor(intents, cases).map((text) => [text, vectorOf(text)]));
const catalogs = { tools: [], intents, others: {}, vectors };
const embed = async (texts) => texts.map(vectorOf);

/** A message's outcome by the validator itself, with none of the lab's shortcuts. */
async function byValidator(rules, policy, { called, expected: [expected = null] }) {
  const validator = createValidator({ tools: [], intents: rules, policy }, { embed });
  await validator.prepare(called);
  const { intent } = validator.classify(called);
  if (intent === null) return expected === null ? "silent" : "missed";
  return intent === expected ? "right" : "misleading";
}

describe.each(["words", "meaning"])("by %s", (intentMatcher) => {
  const scores = scoreCases(cases, catalogs, resolvePolicy({ intentMatcher }));

  test("one scoring gives the validator's outcomes at every threshold", async () => {
    const curve = sweep(cases, scores, everyPlace);
    const tallies = new Set();
    for (let step = 0; step <= 100; step += 10) {
      const policy = { intentMatcher, exampleThreshold: step / 100 };
      const expected = await Promise.all(cases.map((item) => byValidator(intents, policy, item)));
      expect(outcomesOf(cases, scores, resolvePolicy(policy))).toEqual(expected);
      expect(curve[step]).toEqual(tally(expected, everyPlace));
      tallies.add(JSON.stringify(curve[step]));
    }
    expect(tallies.size).toBeGreaterThan(2);
    expect(curve[100]).toEqual({ right: 1, misleading: 1, missed: 5, silent: 3 });
  });

  test("rules without examples need no vectors", () => {
    const policy = resolvePolicy({ intentMatcher });
    const alone = scoreCases(cases, { tools: [], intents: intents.slice(2), others: {} }, policy);
    expect(tally(outcomesOf(cases, alone, policy), everyPlace)).toEqual({
      right: 1,
      misleading: 1,
      missed: 5,
      silent: 3,
    });
  });

  test("an example is judged by a validator that does not have it", async () => {
    const examples = exampleCases(intents);
    const policy = resolvePolicy({ intentMatcher });
    const without = ({ called }) =>
      intents.map((rule) => ({ ...rule, examples: rule.examples?.filter((each) => each !== called) }));
    expect(examples).toHaveLength(6);
    expect(outcomesOf(examples, scoreCases(examples, catalogs, policy), policy)).toEqual(
      await Promise.all(examples.map((item) => byValidator(without(item), { intentMatcher }, item))),
    );
    expect(caveatFor(provenanceOf(examples, [...examples.keys()]), "layered", "intents")).toContain(
      "left out",
    );
  });
});

test("the settings for suggestions do not touch an intent", () => {
  const scores = scoreCases(cases, catalogs, resolvePolicy());
  const mute = resolvePolicy({ feedback: "bare", maxSuggestions: 0, threshold: 2 });
  expect(outcomesOf(cases, scores, mute)).toEqual(outcomesOf(cases, scores, resolvePolicy()));
});

test("repeats of an example are left out together, and a rule's only example is not judged", () => {
  const rules = [
    { name: "a", examples: ["Ship it", "ship it!", "deploy now"] },
    { name: "b", examples: ["hello", "Hello."] },
  ];
  expect(exampleCases(rules).map(({ called }) => called)).toEqual(["Ship it", "deploy now"]);
  expect(rulesInRound(rules, 0).map(({ examples }) => examples)).toEqual([
    ["deploy now"],
    ["hello", "Hello."],
  ]);
});

test("many examples share a few rounds, in which each rule is without one at most", () => {
  const rules = Array.from({ length: 300 }, (_, name) => ({
    name: `r${name}`,
    examples: [..."abcdefghij"].map((letter) => `${letter} ${name}`),
  }));
  const examples = exampleCases(rules);
  expect(new Set(examples.map(({ leftOutIn }) => leftOutIn)).size).toBe(11);
  const kept = rulesInRound(rules, 3).map((rule) => rule.examples);
  expect(new Set(kept.map(({ length }) => length))).toEqual(new Set([9, 10]));
  const stayed = new Set(kept.flat());
  expect(examples.filter(({ called, leftOutIn }) => stayed.has(called) === (leftOutIn === 3))).toEqual([]);
});

test("a message has been seen only if it is an example of its own rule", () => {
  const labelled = savedMessageCases(
    ["tracking", "refund", null].map((intent) => ({ message: "Where is my parcel?", intent })),
  );
  expect(labelled.map(createSeenTest(intents))).toEqual([true, false, false]);
  expect(new Set(labelled.map(({ id }) => id)).size).toBe(3);
});

test("the confused pairs hold every wrong intent, and nothing else", () => {
  const policy = resolvePolicy({ exampleThreshold: 0 });
  const scores = scoreCases(cases, catalogs, policy);
  const { outcomes, total } = summarize(cases, scores, policy, everyPlace, undefined);
  const pairs = confusedPairs(confusionOf(cases, scores, outcomes, everyPlace));
  expect(pairs).toContainEqual({ expected: "refund", got: "human", count: 1 });
  expect(pairs.map(({ expected }) => expected)).toContain("(no intent)");
  expect(pairs.reduce((all, { count }) => all + count, 0)).toBe(total.misleading);
});

describe("auto-tune", () => {
  /** Each group is `[count, intent, score]`. The closest rule is always `a`. */
  function tune(...groups) {
    const rows = groups.flatMap(([count, ...row]) => Array(count).fill(row));
    const messages = savedMessageCases(rows.map(([intent], at) => ({ message: `message ${at}`, intent })));
    const scores = emptyScores(rows.length);
    scores.top.set(rows.map(([, score]) => score));
    scores.acceptedRank.set(rows.map(([intent]) => (intent === "a" ? 0 : -1)));
    return autoTune(messages, [{ scorer: "layered", scores }], [...rows.keys()], 3);
  }

  test("it puts the line between the two sorts, whatever patterns decide", () => {
    const tuning = tune([30, "a", 0.6], [10, null, 0.2], [20, "b", BY_PATTERN]);
    expect(tuning).toMatchObject({ threshold: 0.39, heldOut: { right: 30, silent: 10, misleading: 20 } });
    expect(sizeOf(tuning.heldOut)).toBe(60);
  });

  test("a line that lets nothing through stays on the scale", () => {
    expect(tune([10, "a", 0.3], [30, null, 0.8], [5, "a", BY_PATTERN]).threshold).toBe(0.8);
  });

  test("it needs out-of-scope messages, and enough that the line can move", () => {
    expect(tune([30, "a", 0.6], [10, "b", 0.2]).reason).toContain("out-of-scope messages: 0");
    expect(tune([10, "a", 0.6], [10, null, 0.2], [40, "a", BY_PATTERN]).reason).toContain(
      "20 different messages",
    );
  });
});

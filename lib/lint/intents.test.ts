import { expect, test } from "vitest";
import { topicVector } from "../models/testing/embeddings-server.ts";
import { SAMPLES } from "../samples/index.ts";
import { resolvePolicy } from "../validator/policy.ts";
import { textsFor } from "../workspace/message-scores.ts";
import { lintIntents } from "./intents.ts";

const rule = (name, examples, patterns) => ({ name, examples, patterns, allowedTools: [] });
const refund = rule("refund", [
  "I want my money back",
  "refund this order",
  "give me a refund for the shoes",
]);
const tracking = rule("tracking", ["where is the parcel", "track the parcel", "has the parcel left yet"]);
const byWords = resolvePolicy();

test("rules about different things, and the samples, are clean", () => {
  expect(lintIntents([refund, tracking], byWords)).toEqual([]);
  for (const { workspace } of SAMPLES)
    expect(lintIntents(workspace.intents, resolvePolicy(workspace.policy))).toEqual([]);
});

test("two rules for one thing are reported once, with a pair of their examples", () => {
  const returns = rule("returns", [
    "I want my money back now",
    "refund that order please",
    "the box came crushed",
  ]);
  const [finding, ...others] = lintIntents([refund, tracking, returns], byWords);
  expect(others).toEqual([]);
  expect([finding.check, ...[finding.rule, finding.other].sort()]).toEqual(["overlap", "refund", "returns"]);
  const examplesOf = (name) => (name === "refund" ? refund : returns).examples;
  expect(examplesOf(finding.rule)).toContain(finding.examples[0]);
  expect(examplesOf(finding.other)).toContain(finding.examples[1]);
});

test("an example that two rules share is reported, with or without a model", () => {
  const rules = [refund, { ...tracking, examples: [...tracking.examples, "Refund this order!"] }];
  for (const intentMatcher of ["words", "meaning"]) {
    expect(lintIntents(rules, resolvePolicy({ intentMatcher }))).toMatchObject([
      { rule: "tracking", other: "refund", examples: ["Refund this order!", "refund this order"] },
    ]);
  }
});

test("under `meaning`, rules overlap though they share no word", () => {
  const rules = [refund, tracking, rule("repay", ["reimburse us", "kindly repay", "compensation"])];
  const topics = [["money", "refund", "reimburse", "repay", "compensation"], ["parcel"]];
  const vectors = new Map(textsFor(rules, []).map((text) => [text, topicVector(text, topics)]));
  expect(lintIntents(rules, byWords)).toEqual([]);
  expect(lintIntents(rules, { ...resolvePolicy({ intentMatcher: "meaning" }), vectors })).toMatchObject([
    { check: "overlap" },
  ]);
});

test("another rule's pattern takes an example, unless the rule's own pattern comes first", () => {
  const orders = rule("orders", undefined, ["order|shoes"]);
  const message =
    "Its example “refund this order” goes to 'orders' by the pattern /order|shoes/, and so does 1 more.";
  expect(lintIntents([orders, refund], byWords)).toMatchObject([{ check: "example-taken", message }]);
  expect(lintIntents([refund, orders], byWords)).toMatchObject([{ message }]);
  expect(lintIntents([{ ...refund, patterns: ["refund"] }, orders], byWords)).toEqual([]);
});

import { expect, test } from "vitest";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import { applyEdit } from "@/lib/workspace/apply-edit.ts";
import {
  mergeDraft,
  patchFor,
  readDraft,
  switchMatcher,
  switchScorer,
  withThreshold,
  writeDraft,
} from "./draft.ts";

const policy = { threshold: 0.5, intentThresholds: { search: 0.7 }, weights: { typos: 0.5 }, maxRetries: 1 };
const saved = resolvePolicy(policy);

test.each([
  ["no change", saved],
  ["a threshold of zero", withThreshold(saved, undefined, 0)],
  ["an intent's threshold", withThreshold(saved, "a.b & c", 0.9)],
  ["an intent's threshold removed", { ...saved, intentThresholds: {} }],
  ["another scorer", { ...switchScorer(saved, saved, "sequence"), substringBoost: 0.1, maxSuggestions: 0 }],
  ["a value threshold", { ...saved, valueThreshold: 0.85 }],
  ["another matcher", switchMatcher(saved, saved, "meaning")],
  ["another matcher at this one's threshold", { ...saved, intentMatcher: "meaning" }],
  ["weights", { ...saved, weights: { ...saved.weights, typos: 1, verbs: 2 } }],
])("a draft with %s survives the address, and is what Apply saves", (_, draft) => {
  const changes = Object.entries(writeDraft(new URLSearchParams("boost=1"), draft, saved));
  expect(readDraft(new URLSearchParams(changes.filter(([, value]) => value !== null)), saved)).toEqual(draft);
  const { workspace } = applyEdit({ policy }, { type: "patch-policy", patch: patchFor(draft, saved) });
  expect(resolvePolicy(workspace.policy)).toEqual(draft);
});

test("values that cannot be used are passed over", () => {
  expect(readDraft(new URLSearchParams("scorer=magic&threshold=9&count=-1&w.typos=x&boost="), saved)).toEqual(
    saved,
  );
});

test("a draft conflicts only with a save of the same setting, or of another scorer", () => {
  const conflicts = (query, theirs) =>
    mergeDraft(new URLSearchParams(query), {}, theirs).conflicts.flatMap(({ path }) => path);
  expect(conflicts("threshold=0.6", { threshold: 0.7 })).toEqual(["threshold"]);
  expect(conflicts("threshold=0.6", { scorer: "tokens" })).toEqual(["scorer"]);
  expect(conflicts("threshold=0.6", { threshold: 0.6, maxSuggestions: 1 })).toEqual([]);
  expect(conflicts("exampleThreshold=0.6", { intentMatcher: "meaning" })).toEqual(["intentMatcher"]);
  expect(conflicts("count=1", { scorer: "tokens", threshold: 0.7 })).toEqual([]);
});

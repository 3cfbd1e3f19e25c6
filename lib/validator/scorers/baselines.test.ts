import fc from "fast-check";
import { expect, test } from "vitest";
import { createValidator } from "../index.ts";
import { SequenceMatcher } from "./sequence-matcher.ts";

const tools = ["read_file", "writeFile", "git.status"].map((name) => ({ name }));
const scores = (scorer, called) =>
  createValidator({ tools, policy: { scorer } })
    .rank(called)
    .candidates.map(({ name, score }) => [name, score]);

test("levenshtein is one minus the edits over the longer name", () => {
  expect(scores("levenshtein", "READ_FILES")[0]).toEqual(["read_file", 0.9]);
});

test("tokens is the shared words over all words, with ties in catalog order", () => {
  expect(scores("tokens", "open-file")).toEqual([
    ["read_file", 1 / 3],
    ["writeFile", 1 / 3],
    ["git.status", 0],
  ]);
});

test("the bound that lets sequence skip tools never changes its answer", () => {
  const name = fc.string({
    unit: fc.constantFrom("a", "b", "c", "_", "á", "😀"),
    minLength: 1,
    maxLength: 70,
    size: "max",
  });
  fc.assert(
    fc.property(fc.uniqueArray(name, { minLength: 4, maxLength: 12 }), name, (names, called) => {
      const policy = { scorer: "sequence", threshold: 0, substringBoost: 0, maxSuggestions: 2 };
      const expected = names
        .map((each) => ({ name: each, score: new SequenceMatcher(each).ratio([...called]) }))
        .filter(({ score }) => score > 0)
        .sort((first, second) => second.score - first.score);
      const suggestions = createValidator({ tools: names.map((each) => ({ name: each })), policy }).suggest(
        called,
      );
      expect(suggestions).toMatchObject(expected.slice(0, 2));
    }),
    { seed: 1, numRuns: 300 },
  );
});

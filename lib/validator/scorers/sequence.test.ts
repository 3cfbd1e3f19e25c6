import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createValidator } from "../index.ts";

const over = (names, policy = {}) =>
  createValidator({ tools: names.map((name) => ({ name })), policy: { scorer: "sequence", ...policy } });
const score = (called, tool, policy = {}) => over([tool], policy).rank(called).candidates[0].score;
const namesOf = (suggestions) => suggestions.map(({ name }) => name);

test("every ratio equals CPython's, to the last bit", () => {
  const vectors = readFileSync(new URL("testing/sequence-vectors.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(vectors.length).toBeGreaterThan(300);
  expect(vectors.map(([called, tool]) => [called, tool, score(called, tool, { substringBoost: 0 })])).toEqual(
    vectors,
  );
});

test("the boost is added when either name contains the other", () => {
  expect(score("SEARCH", "search_files")).toBe(12 / 18 + 0.3);
  expect(score("search_files", "search", { substringBoost: 0.1 })).toBe(12 / 18 + 0.1);
  expect(over(["search_files"]).suggest("search")[0].reasons).toEqual([
    "67% of the characters line up",
    "one name contains the other (+0.3)",
  ]);
});

test("a score must be strictly above the threshold, though the ranking shows it", () => {
  expect(score("abxxx", "abyyy")).toBe(0.4);
  expect(over(["abyyy"]).suggest("abxxx")).toEqual([]);
  expect(over(["abyyy"], { threshold: 0.39 }).suggest("abxxx")).toHaveLength(1);
});

test("a namespace can sink the right tool, as it does in difflib", () => {
  expect(score("repo_browser.search", "search_files")).toBeCloseTo(0.387, 3);
});

test("ties keep catalog order, up to the most suggestions allowed", () => {
  const names = ["tool_d", "tool_b", "tool_c", "tool_a"];
  expect(namesOf(over(names).suggest("tool_x"))).toEqual(names.slice(0, 3));
  expect(namesOf(over(names, { maxSuggestions: 1 }).suggest("tool_x"))).toEqual(["tool_d"]);
});

test("only the first 256 characters are scored, counted in code points", () => {
  expect(score(`${"😀".repeat(256)}read`, "read")).toBe(0);
  expect(score(`${"😀".repeat(255)}read`, "read")).toBe(2 / 260);
});

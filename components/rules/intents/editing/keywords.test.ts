import fc from "fast-check";
import { expect, test } from "vitest";
import { keywordOf, keywordPattern, splitPatterns, tidyKeyword } from "./keywords.ts";
import { matchesPattern } from "./matching.ts";

test.each([
  ["search", "Please SEARCH, now", true],
  ["search", "research", false],
  ["search", "search_files", false],
  ["c++", "Is C++ fast?", true],
  ["c++", "c++17", true],
  ["c++", "abc++", false],
  ["c++", "ccc", false],
  [".net", "asp.net", true],
  [".net", "a net", false],
  ["größe", "Die Größe der Datei", true],
  ["größe", "Dateigröße", false],
  ["café", "un café.", true],
  ["caf", "un café", false],
  ["ber", "über", false],
  ["поиск", "Поиск файлов", true],
  ["поиск", "поиски", false],
  ["検索", "ファイルを検索して", true],
  ["look up", "look\n  up this", true],
  ["what's", "What’s new?", true],
  ["a|b", "a", false],
])("the keyword %j in %j: %s", (keyword, message, matches) => {
  expect(matchesPattern(keywordPattern(keyword), message)).toBe(matches);
});

test("any keyword finds itself, and is recognised again", () => {
  const unit = fc.oneof(
    fc.constantFrom(..."\\s+['’]()^$| ö検"),
    fc.string({ unit: "grapheme", maxLength: 1 }),
  );
  fc.assert(
    fc.property(fc.string({ unit }).map(tidyKeyword).filter(Boolean), (keyword) => {
      const pattern = keywordPattern(keyword);
      expect(keywordOf(pattern)).toBe(keyword);
      expect(matchesPattern(pattern, `so ${keyword}, then`)).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a pattern that only resembles a keyword stays a pattern", () => {
  const patterns = [String.raw`\bfind\b`, "(find)", "find", "()", "(+|-)"];
  expect(splitPatterns([keywordPattern("find"), ...patterns])).toEqual({ keywords: ["find"], patterns });
});

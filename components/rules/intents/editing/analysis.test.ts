import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assistant } from "@/lib/samples/assistant.ts";
import { codingAgent } from "@/lib/samples/coding-agent.ts";
import { createExampleScorer } from "@/lib/validator/intents/scores.ts";
import { DEFAULT_EXAMPLE_THRESHOLDS } from "@/lib/validator/policy.ts";
import { createValidator } from "@/lib/validator/validator.ts";
import { allowedBy, allowTools, forbidTools } from "./allowed-tools.ts";
import { keywordPattern as keyword } from "./keywords.ts";
import { createTestRunner, matchesOf, segmentsOf } from "./matching.ts";
import { findShadows, shadowOf } from "./shadowing.ts";
import { findWarnings } from "./warnings.ts";

const rule = (name, patterns, allowedTools = []) => ({ name, patterns, allowedTools });
const names = new Set(["git_status", "git_diff", "git_push", "read_file", "web_search"]);

const runTests = (intents, tests) =>
  tests.map(createTestRunner(intents, createExampleScorer(intents), DEFAULT_EXAMPLE_THRESHOLDS.words));
const intentOf = (intents, message) => runTests(intents, [{ message }])[0].actual;

const WORDS = ["go", "go to", "to", "c", "c++", "größe", "gr", "it's", "検索"];
const PATTERNS = [
  "go",
  "go to",
  "^go",
  "to$",
  "^",
  ".*",
  "^.*$",
  ".",
  "x|",
  "\\bgo\\b",
  "(?-i)go",
  "[^x]",
  "s",
];
const entries = fc.subarray([...names, "git_*", "*", "*_?i*", "gone"]);
const patterns = fc.array(fc.constantFrom(...WORDS.map(keyword), ...PATTERNS), { maxLength: 2 });
const rules = fc
  .array(fc.tuple(patterns, entries, fc.subarray(WORDS, { maxLength: 2 })), { maxLength: 4 })
  .map((all) =>
    all.map(([sources, tools, examples], index) => ({ ...rule(`r${index}`, sources, tools), examples })),
  );
const MESSAGES = [...WORDS, "go\nto", "it’s", "it'ſ"].flatMap((word) =>
  [word, word.toUpperCase()].flatMap((text) => [text, `x ${text}`, `${text}\nx`, `é${text}é`]),
);

describe("the tester", () => {
  test("agrees with the validator on the winner and its tools", () => {
    const tools = [...names].map((name) => ({ name }));
    fc.assert(
      fc.property(rules, fc.constantFrom(...MESSAGES), (intents, message) => {
        const intent = intentOf(intents, message);
        const winner = intents.find(({ name }) => name === intent);
        expect(matchesOf(intents, message)[0]?.rule ?? winner).toBe(winner);
        expect(createValidator({ tools, intents }).classify(message)).toEqual({
          intent,
          allowedTools: winner ? [...allowedBy(winner, names)] : null,
        });
      }),
      { seed: 1 },
    );
  });

  test("marks each occurrence without its surroundings, the winner's over the rest", () => {
    const message = "😀 Größe größe of a file";
    const matches = matchesOf([rule("size", [keyword("größe")]), rule("file", ["e of", "file"])], message);
    expect(
      segmentsOf(message, matches)
        .map(({ text, mark }) => (mark ? `[${mark}:${text}]` : text))
        .join(""),
    ).toBe("😀 [winner:Größe] [winner:größe][shadowed: of] a [shadowed:file]");
  });

  test("passes over a pattern that is half typed", () => {
    expect(matchesOf([rule("a", ["(go", "x*"])], "go")).toMatchObject([{ patterns: ["x*"], spans: [] }]);
  });
});

describe("shadowing", () => {
  test("a rule with only examples can win, unless any rule's pattern takes every message", () => {
    const byExample = { name: "review", examples: ["Look over my code"], allowedTools: ["read_file"] };
    const shadows = findShadows([rule("first", ["x"]), byExample], []);
    expect(shadows.size).toBe(0);
    expect(findWarnings([byExample], new Set(["read_file"]), shadows, "deny")).toEqual([]);
    expect(findShadows([byExample, rule("rest", [".*"])], []).get("review")).toEqual({
      on: "never",
      by: ["rest"],
    });
  });

  test("a saved message has no outcome while its vector is missing, unless a pattern decides", () => {
    const run = createTestRunner([{ name: "a", patterns: ["x"], examples: ["y"] }], undefined, 0.5);
    expect(["x", "y"].map((message) => run({ message, intent: "a" }).passes)).toEqual([true, undefined]);
  });

  const shadow = (earlier, later, tests = []) => {
    const both = [rule("first", earlier), rule("second", later)];
    return findShadows(both, runTests(both, tests)).get("second")?.on;
  };

  test.each([
    ["the same pattern", ["a+b"], ["a+b"], "never"],
    ["no pattern", ["a"], [], "never"],
    ["a pattern that matches anything", ["find|"], ["a+b"], "never"],
    [
      "a keyword inside each phrase",
      [keyword("search")],
      [keyword("web search"), keyword("Search")],
      "never",
    ],
    ["a pattern inside the keyword", ["sear"], [keyword("search")], "never"],
    ["an anchored pattern", ["^search"], [keyword("search")], "keywords"],
    ["a list of the same words", [keyword("a"), keyword("b")], [String.raw`\b(a|b)\b`], "keywords"],
    ["one more pattern", [keyword("a")], [keyword("a"), "x+y"], "keywords"],
    ["one keyword of its own", [keyword("search")], [keyword("search"), keyword("find")], undefined],
    ["a longer word", [keyword("search")], [keyword("research")], undefined],
  ])("%s", (_, earlier, later, expected) => {
    expect(shadow(earlier, later)).toBe(expected);
  });

  test("saved messages show that a rule loses, or that it can win", () => {
    const expecting = (message) => [{ message, intent: "second" }];
    expect(shadow([keyword("what")], [String.raw`\d\+\d`], expecting("what is 1+1"))).toBe("messages");
    expect(shadow([keyword("what")], [String.raw`\d\+\d`], expecting("what now"))).toBeUndefined();
    expect(shadow(["^search"], [keyword("search")], expecting("now search"))).toBeUndefined();
  });

  test("a rule that is said never to win wins on no message", () => {
    let claims = 0;
    fc.assert(
      fc.property(rules, (intents) => {
        const shadows = findShadows(intents, []);
        const winners = new Set(MESSAGES.map((message) => intentOf(intents, message)));
        for (const [index, { name }] of intents.entries()) {
          expect(shadowOf(intents, index, [])).toEqual(shadows.get(name));
          if (shadows.get(name)?.on !== "never") continue;
          claims++;
          expect(winners).not.toContain(name);
        }
      }),
      { seed: 1, numRuns: 400 },
    );
    expect(claims).toBeGreaterThan(100);
  });
});

describe("ticking tools", () => {
  test("a glob gives way to the names that remain, in its place", () => {
    const before = rule("a", [], ["web_*", "git_*", "git_diff", "gone"]);
    expect(forbidTools(before, ["git_push"], names).allowedTools).toEqual([
      "web_*",
      "git_status",
      "git_diff",
      "gone",
    ]);
  });

  test("changes the chosen tools and no other", () => {
    fc.assert(
      fc.property(entries, fc.subarray([...names]), (allowedTools, chosen) => {
        const before = rule("a", [], allowedTools);
        const allowed = [...allowedBy(before, names)];
        expect(allowedBy(allowTools(before, chosen, names), names)).toEqual(new Set([...allowed, ...chosen]));
        expect(allowedBy(forbidTools(before, chosen, names), names)).toEqual(
          new Set(allowed.filter((tool) => !chosen.includes(tool))),
        );
      }),
      { seed: 1 },
    );
  });
});

describe("warnings", () => {
  const warningsOf = (intents, unmatched) =>
    findWarnings(intents, names, findShadows(intents, []), unmatched);

  test("a tool that only a dead rule allows is unreachable", () => {
    const intents = [rule("a", ["x"], ["git_*", "read_fil", "web_search"]), rule("b", ["x"], ["read_file"])];
    expect(warningsOf(intents, "deny")).toEqual([
      { kind: "unreachable-tools", tools: ["read_file"], isCertain: true },
      { kind: "unknown-tool", rule: "a", entry: "read_fil" },
      { kind: "shadowed", rule: "b", shadow: { on: "never", by: ["a"] } },
    ]);
  });

  test("a message with no intent may still reach a tool, unless a rule takes every message", () => {
    expect(warningsOf([], "allow")).toEqual([]);
    expect(warningsOf([rule("a", ["x"])], "allow")).toMatchObject([{ isCertain: false }]);
    expect(warningsOf([rule("a", [".*"])], "allow")).toMatchObject([{ isCertain: true }]);
  });

  test.each([assistant, codingAgent])(
    "$name has none, and its saved messages pass",
    ({ tools, intents, intentTests }) => {
      const results = runTests(intents, intentTests);
      expect(results.length).toBeGreaterThan(0);
      expect(results.filter(({ passes }) => !passes)).toEqual([]);
      const all = new Set(tools.map(({ name }) => name));
      expect(findWarnings(intents, all, findShadows(intents, results), "allow")).toEqual([]);
    },
  );
});

import { expect, test } from "vitest";
import { matchesGlob } from "../../base/glob.ts";
import { createValidator } from "../index.ts";
import { INTENTS, TOOLS } from "../testing/fixtures.ts";

const { check, classify, suggest } = createValidator({ tools: TOOLS, intents: INTENTS });

test("the first rule that matches wins, whatever the case", () => {
  expect(classify("CALCULATE, then Extract it")).toEqual({
    intent: "extraction",
    allowedTools: ["web_extract", "web_search"],
  });
  expect(classify("What is 25 * 4").intent).toBe("calculation");
});

test("globs are expanded", () => {
  expect(classify("commit this").allowedTools).toEqual(["git_status", "git_add", "git_commit"]);
});

test.each([
  ["*", "", true],
  ["git_*", "legit_add", false],
  ["*_file?", "read_files", true],
  ["a.*", "ab", false],
  ["*a*a*a*a*a*a*b", "a".repeat(60), false],
])("the glob %s against %j is %s", (glob, name, matches) => {
  expect(matchesGlob(glob, name)).toBe(matches);
});

test("a forbidden tool is refused with the allowed ones, and by default may not be retried", () => {
  expect(check({ name: "calculate" }, { objective: "Extract the homepage title" })).toMatchObject({
    gate: "intent",
    code: "intent-violation",
    retryable: false,
    feedback:
      "Tool selection invariant violated: tool 'calculate' not allowed for intent 'extraction'. Allowed tools: ['web_extract', 'web_search']",
  });
  expect(check({ name: "calculate" }, { objective: "commit" }).retryable).toBe(true);
});

test("a message that matches no rule allows everything, or with `deny` nothing", () => {
  expect(classify("hello")).toEqual({ intent: null, allowedTools: null });
  expect(check({ name: "calculate" }, { objective: "hello" }).ok).toBe(true);

  const denying = createValidator({ tools: TOOLS, intents: INTENTS, policy: { unmatchedIntent: "deny" } });
  expect(denying.classify("hello")).toEqual({ intent: null, allowedTools: [] });
  expect(denying.check({ name: "calculate" }, { objective: "hello" })).toMatchObject({
    code: "no-intent",
    retryable: false,
  });
});

test("a follow-up keeps the previous intent only when it has none of its own", () => {
  expect(classify("yes, do it", "repository").intent).toBe("repository");
  expect(classify("now 1 + 1", "repository").intent).toBe("calculation");
  expect(classify("yes, do it", "a deleted rule").intent).toBeNull();
  expect(check({ name: "calculate" }, { objective: "yes", previousIntent: "repository" }).gate).toBe(
    "intent",
  );
});

test("neither suggestions, aliases nor lists offer a forbidden tool", () => {
  const context = { objective: "Calculate 2" };
  expect(suggest("git_staus")[0].name).toBe("git_status");
  expect(suggest("git_staus", context)).toEqual([]);
  expect(suggest("google", context)).toEqual([]);
  expect(check({ name: "git_staus" }, context).feedback).toContain("Available tools:\ncalculate\n\n");
});

test("a pattern that would make a backtracking engine hang gives its answer", () => {
  const intents = [{ name: "nested", patterns: ["^(a+)+$"], allowedTools: [] }];
  expect(createValidator({ tools: [], intents }).classify(`${"a".repeat(5000)}!`).intent).toBeNull();
});

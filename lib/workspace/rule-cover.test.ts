import { expect, test } from "vitest";
import { describeStrandedRules, rulesNaming } from "./rule-cover.ts";

const rules = [
  { name: "named", tools: ["git_push"], when: "true" },
  { name: "globbed", tools: ["git_*"], when: "true" },
  { name: "quoted", tools: ["*"], when: "calls.exists(c, c.name == 'git_push')" },
  { name: "idle", tools: ["gone"], when: "true" },
];
const tools = ["git_push", "git_pull", "mail"].map((name) => ({ name }));

test("finds the rules that name a tool", () => {
  expect(rulesNaming(rules, new Set(["git_push"])).map(({ name }) => name)).toEqual(["named", "quoted"]);
});

test.each([
  [["mail"], undefined],
  [["git_push"], "1 call rule will cover no tool: named."],
  [["git_push", "git_pull"], "2 call rules will cover no tool: named, globbed."],
])("says which rules lose their last tool with %j", (removed, sentence) => {
  expect(describeStrandedRules({ rules, tools }, new Set(removed))).toBe(sentence);
});

import { expect, test } from "vitest";
import { generateUnderIntent } from "./intent-cases.ts";

const tools = ["git_status", "git_diff", "git_add", "status", "send_email"].map((name) => ({ name }));
const under = (allowedTools) =>
  generateUnderIntent(tools, { name: "review", patterns: ["review"], allowedTools }, { seed: 1, count: 500 });

test("cases under an intent lead only to its tools, and none is a forbidden tool's name", () => {
  const cases = under(["git_*"]);
  expect(new Set(cases.map(({ intent }) => intent))).toEqual(new Set(["review"]));
  expect(new Set(cases.flatMap(({ expected }) => expected))).toEqual(
    new Set(["git_status", "git_diff", "git_add"]),
  );
  const names = cases.map(({ called }) => called);
  expect(names).toContain("diff");
  expect(names).not.toContain("status");
});

test("an intent that allows no tool has no cases", () => {
  expect(under([])).toEqual([]);
});

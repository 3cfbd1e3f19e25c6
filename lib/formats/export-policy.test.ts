import { expect, test } from "vitest";
import { SAMPLES } from "../samples/index.ts";
import { createValidator } from "../validator/index.ts";
import { exportPolicy, policySnippet } from "./export-policy.ts";

test("an exported policy names its scorer and threshold", () => {
  expect(JSON.parse(exportPolicy({ scorer: "sequence", threshold: undefined, maxRetries: 0 }))).toEqual({
    scorer: "sequence",
    threshold: 0.4,
    maxRetries: 0,
  });
});

test("one that names a matcher names that matcher's threshold too", () => {
  const policy = { intentMatcher: "meaning" };
  const { exampleThreshold } = createValidator({ tools: [], policy }).policy;
  expect(JSON.parse(exportPolicy(policy))).toMatchObject({ ...policy, exampleThreshold });
  expect(policySnippet({ tools: [], intents: [], policy, called: "a" })).toContain("validator.prepare");
});

test("the snippet runs, and prints the feedback of its policy", () => {
  const policy = { templates: {}, maxSuggestions: 1 };
  const { tools, intents } = SAMPLES[0].workspace;
  const called = 'git_staus"`\n';
  const printed = [];
  const body = policySnippet({ tools, intents, policy, called }).replace(/^import .*/, "");
  new Function("createValidator", "console", body)(createValidator, { log: (text) => printed.push(text) });
  expect(printed).toEqual([
    createValidator({ tools, intents, policy }).check({ name: called, arguments: {} }).feedback,
  ]);
  expect(printed[0]).toContain("git_status");
});

test("the snippet keeps the call rules", () => {
  const rules = [{ name: "never", tools: ["*"], when: "true", action: "abort", message: "No." }];
  const printed = [];
  const source = { tools: [{ name: "ping" }], intents: [], rules, policy: {}, called: "ping" };
  const body = policySnippet(source).replace(/^import .*/, "");
  new Function("createValidator", "console", body)(createValidator, { log: (text) => printed.push(text) });
  expect(printed).toEqual(["Tool 'ping' was not run, because of the rule 'never'. No."]);
});

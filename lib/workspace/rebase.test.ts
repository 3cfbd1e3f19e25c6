import { describe, expect, test } from "vitest";
import { applyEdit } from "./apply-edit.ts";
import { rebase, withBases } from "./rebase.ts";
import { workspaceSchema } from "./schema.ts";

const [read, write] = [{ name: "read" }, { name: "write" }];
const rule = (name, allowedTools = ["read"]) => ({ name, patterns: [name], allowedTools });
const [a, b, c] = [rule("a"), rule("b"), rule("c")];
const file = { path: "a.txt", text: "A" };
const seen = {
  ...workspaceSchema.parse({
    name: "Test",
    tools: [read, write],
    intents: [a, b, c],
    files: { "a.txt": "A" },
  }),
  revision: 1,
};

/** The workspace after a request, or nothing if the server would refuse it. */
function saved(workspace, edits) {
  let next = workspace;
  for (const edit of edits) {
    const outcome = applyEdit(next, edit);
    if (!outcome.ok) return undefined;
    next = outcome.workspace;
  }
  return { ...next, revision: workspace.revision + 1 };
}

/** Two tabs save, theirs first. */
function race(mine, theirs) {
  const latest = saved(seen, withBases([theirs], seen));
  const edits = withBases([mine], seen);
  const merged = rebase(edits, seen, latest);
  return {
    isRefused: saved(latest, edits) === undefined,
    conflicts: merged.conflicts.map(({ path }) => path.join(".")),
    mine: saved(latest, merged.mine),
    theirs: saved(latest, merged.theirs),
    latest,
  };
}

const prompt = (instructions) => ({ type: "set-details", instructions });
const policy = (patch) => ({ type: "patch-policy", patch });
const tool = (changes) => ({ type: "put-tool", base: read, tool: { ...read, ...changes } });
const text = (changes) => ({ type: "put-file", base: file, file: { ...file, ...changes } });
const rules = (...intents) => ({ type: "set-intents", base: seen.intents, intents });
const message = (message, intent) => ({ type: "set-intent-tests", base: [], tests: [{ message, intent }] });
const group = (name) => ({ type: "update-tools", names: ["read"], group: name });
const removal = { type: "remove-tools", names: ["read"] };

test.each([
  [prompt("mine"), { type: "set-details", name: "Theirs" }, { instructions: "mine", name: "Theirs" }],
  [prompt("same"), prompt("same"), { instructions: "same" }],
  [
    policy({ templates: { bare: "mine" } }),
    policy({ templates: { list: "theirs" }, maxRetries: 1 }),
    { policy: { templates: { bare: "mine", list: "theirs" }, maxRetries: 1 } },
  ],
  [policy({ maxRetries: 1 }), policy({ scorer: "tokens" }), { policy: { maxRetries: 1, scorer: "tokens" } }],
  [
    policy({ maxRetries: 1 }),
    policy({ intentMatcher: "meaning" }),
    { policy: { maxRetries: 1, intentMatcher: "meaning" } },
  ],
  [
    rules({ ...a, examples: ["mine"] }, b, c),
    rules({ ...a, examples: ["theirs"] }, b, c),
    { intents: [{ examples: ["mine", "theirs"] }, b, c] },
  ],
  [tool({ name: "get" }), tool({ group: "G" }), { tools: [{ name: "get", group: "G" }, write] }],
  [tool({ aliases: ["x"] }), tool({ aliases: ["y"] }), { tools: [{ aliases: ["x", "y"] }, write] }],
  [group("G"), tool({ description: "D" }), { tools: [{ group: "G", description: "D" }, write] }],
  [
    { type: "set-tools", tools: [read] },
    { type: "put-tool", tool: { name: "new" } },
    { tools: [read, { name: "new" }] },
  ],
  [removal, prompt("theirs"), { tools: [write], instructions: "theirs" }],
  [text({ path: "b.txt" }), text({ text: "B" }), { files: { "b.txt": "B" } }],
  [rules(b, a, c), rules(a, rule("x"), b), { intents: [b, a, rule("x")] }],
  [
    rules(rule("a", ["read", "write"]), b, c),
    rules(rule("a", []), b, c),
    { intents: [rule("a", ["write"]), b, c] },
  ],
  [message("__proto__", "a"), message("two", "b"), { intentTests: [{ intent: "b" }, { intent: "a" }] }],
])("%j adds up with %j", (mine, theirs, expected) => {
  expect(race(mine, theirs)).toMatchObject({ conflicts: [], mine: expected });
});

describe.each([
  ["instructions", prompt("mine"), prompt("theirs")],
  ["templates.bare", policy({ templates: { bare: "mine" } }), policy({ templates: { bare: "theirs" } })],
  ["errorPatterns", policy({ errorPatterns: ["a"] }), policy({ errorPatterns: ["b"] })],
  ["threshold", policy({ threshold: 0.6 }), policy({ threshold: 0.7 })],
  ["scorer", policy({ threshold: 0.6 }), policy({ scorer: "tokens" })],
  ["intentMatcher", policy({ exampleThreshold: 0.3 }), policy({ intentMatcher: "meaning" })],
  ["read.description", tool({ description: "mine" }), tool({ description: "theirs" })],
  ["read.group", group("Mine"), group("Theirs")],
  ["read", removal, tool({ description: "theirs" })],
  ["a.txt.text", text({ text: "mine" }), text({ text: "theirs" })],
  ["a.txt", text({ text: "mine" }), { type: "remove-file", path: "a.txt" }],
  ["a.txt", { type: "remove-file", path: "a.txt" }, text({ text: "theirs" })],
  ["order", rules(b, a, c), rules(a, c, b)],
  ["a", rules(b, c), rules(rule("a", []), b, c)],
  ["hi", message("hi", "a"), message("hi", "b")],
])("a conflict in %s", (path, mine, theirs) => {
  const outcome = race(mine, theirs);

  test("is refused, and named", () => {
    expect(outcome).toMatchObject({ isRefused: true, conflicts: [path] });
  });

  test("ends with the version that is chosen", () => {
    expect(outcome.mine).toEqual({ ...saved(seen, [mine]), revision: 3 });
    expect(outcome.theirs).toEqual({ ...outcome.latest, revision: 3 });
  });
});

test("an edit without a base replaces what is there", () => {
  const latest = saved(seen, [prompt("theirs"), policy({ scorer: "tokens", threshold: 0.7 })]);
  expect(saved(latest, [prompt("mine"), policy({ threshold: 0.6 })])).toMatchObject({
    instructions: "mine",
    policy: { scorer: "tokens", threshold: 0.6 },
  });
});

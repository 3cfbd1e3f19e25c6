import { describe, expect, test } from "vitest";
import { LIMITS } from "../base/limits.ts";
import { ConfigError, createValidator, DEFAULT_TEMPLATES } from "./index.ts";
import { INTENTS, object, TOOLS } from "./testing/fixtures.ts";

const validatorWith = (policy = {}, options = {}) =>
  createValidator({ tools: TOOLS, intents: INTENTS, policy }, options);
const { check } = validatorWith();
const NO_INVENTING = "IMPORTANT: Only use tools that actually exist. Do not invent tool names.";

test("a valid call passes as it came", () => {
  expect(check({ name: "read_file", arguments: { path: "a" } })).toEqual({
    ok: true,
    call: { name: "read_file", arguments: { path: "a" } },
    repairs: [],
    warnings: [],
  });
});

describe("the name gate", () => {
  test("suggests the nearest tools, with their descriptions", () => {
    expect(validatorWith({ scorer: "sequence" }).check({ name: "search_file" })).toMatchObject({
      ok: false,
      gate: "name",
      code: "unknown-tool",
      retryable: true,
      feedback: `Tool 'search_file' does not exist.

Did you mean one of these?
  • search_files - Search for files by name, pattern, or content
  • read_file - Read the contents of a file
  • web_search

${NO_INVENTING}`,
    });
  });

  test("once it is off, a rule's globs decide on a name that no tool has", () => {
    const intents = [{ name: "git", patterns: ["git"], allowedTools: ["git_*"] }];
    const { check } = createValidator({ tools: TOOLS, intents, policy: { gates: { name: false } } });
    expect(check({ name: "git_staus" }, { objective: "git" }).ok).toBe(true);
    expect(check({ name: "raed_file" }, { objective: "git" }).gate).toBe("intent");
  });

  test("lists the tools by group when none is near", () => {
    expect(check({ name: "zzz" })).toMatchObject({
      suggestions: [],
      feedback: `Tool 'zzz' does not exist.

Available tools:
files: read_file, search_files, list_directory
git: git_status, git_add, git_commit
web: web_extract, web_search
other: calculate

${NO_INVENTING}`,
    });
  });

  test("says as much as the policy's feedback style allows", () => {
    const feedback = (style) => validatorWith({ feedback: style }).check({ name: "git_staus" }).feedback;
    expect(feedback("bare")).toBe("Tool 'git_staus' does not exist.");
    expect(feedback("list")).toContain("Available tools:");
    expect(feedback("list")).not.toContain("Did you mean");
  });

  test("bounds the list for the largest catalog, and the name that it quotes", () => {
    const tools = Array.from({ length: LIMITS.tools }, (_, n) => ({ name: `t${n}`, group: `g${n % 40}` }));
    const { feedback } = createValidator({ tools }).check({ name: "z".repeat(100_000) });
    expect(feedback.match(/\bt\d+/g)).toHaveLength(100);
    expect(feedback).toContain("g0: t0, t40, t80, t120, ... and 496 more");
    expect(feedback).toContain("... and 15 more groups");
    expect(feedback).toContain(`'${"z".repeat(256)}…'`);
  });

  test.each(["constructor", "__proto__", "toString", "", " read_file", "READ_FILE"])("rejects %j", (name) => {
    expect(check({ name }).code).toBe("unknown-tool");
  });

  test("accepts such a name when the catalog has it", () => {
    expect(createValidator({ tools: [{ name: "__proto__" }] }).check({ name: "__proto__" }).ok).toBe(true);
  });

  test("neither accepts nor offers a trigger", () => {
    const verdict = createValidator({ tools: [{ name: "new_mail", kind: "trigger" }] }).check({
      name: "new_mail",
    });
    expect(verdict).toMatchObject({ code: "unknown-tool", suggestions: [] });
    expect(verdict.feedback).toContain("(none)");
  });

  test("suggests an alias's tool first, but does not run it", () => {
    expect(check({ name: "google" }).suggestions[0]).toMatchObject({
      name: "web_search",
      reasons: ["a declared alias"],
    });
  });
});

describe("name repair", () => {
  const repairing = validatorWith({ repairNames: true });

  test.each([
    ["google", "web_search"],
    ["GitStatus", "git_status"],
    ["git-status", "git_status"],
    ["git_status<|channel|>commentary", "git_status"],
    ["<tool_call>git.status", "git_status"],
  ])("reads %s as %s, and says so", (name, meant) => {
    expect(repairing.check({ name })).toMatchObject({
      ok: true,
      call: { name: meant },
      repairs: [{ kind: "name" }],
    });
  });

  test.each(["git_staus", "status", "functions.git_status", "___"])("does not guess at %s", (name) => {
    expect(repairing.check({ name }).code).toBe("unknown-tool");
  });

  test("abstains when two tools fit", () => {
    const tools = [
      { name: "get_user", aliases: ["who"] },
      { name: "getUser", aliases: ["who"] },
    ];
    const { check } = createValidator({ tools, policy: { repairNames: true } });
    expect([check({ name: "get-user" }).ok, check({ name: "who" }).ok]).toEqual([false, false]);
  });

  test("leaves the later gates to judge the tool that was meant", () => {
    expect(repairing.check({ name: "google" }, { objective: "1 + 1" })).toMatchObject({
      gate: "intent",
      repairs: [{ kind: "name" }],
    });
  });
});

describe("the order gate", () => {
  const commit = { name: "git_commit", arguments: { message: "m" } };

  test("says what to call first", () => {
    expect(check(commit, { succeeded: ["git_status"] })).toMatchObject({
      gate: "order",
      code: "missing-prerequisite",
      retryable: true,
      feedback: "Tool 'git_commit' cannot run yet. Call 'git_add' first, then call 'git_commit' again.",
    });
  });

  test("opens once the prerequisite has succeeded", () => {
    expect(check(commit, { succeeded: ["git_add"] }).ok).toBe(true);
  });

  test("allows no retry when the intent forbids the prerequisite", () => {
    const intents = [{ name: "only", patterns: ["."], allowedTools: ["git_commit"] }];
    const verdict = createValidator({ tools: TOOLS, intents }).check(commit, { objective: "go" });
    expect(verdict).toMatchObject({ gate: "order", retryable: false });
  });
});

describe("the gates together", () => {
  const wrongThrice = [{ name: "git_commit", arguments: {} }, { objective: "Calculate it" }];

  test.each([
    [{}, "intent"],
    [{ intent: false }, "arguments"],
    [{ intent: false, arguments: false }, "order"],
    [{ intent: false, arguments: false, order: false }, undefined],
  ])("with %j, the first failure is %s", (gates, gate) => {
    expect(validatorWith({ gates }).check(...wrongThrice).gate).toBe(gate);
  });

  test("with the name gate off, an invented tool passes", () => {
    const call = { name: "invented", arguments: { a: 1 } };
    expect(validatorWith({ gates: { name: false } }).check(call)).toMatchObject({
      ok: true,
      call,
      warnings: [],
    });
  });

  test("with the arguments gate off, text that cannot be read still has nothing to run with", () => {
    const verdict = validatorWith({ gates: { arguments: false } }).check({
      name: "read_file",
      arguments: '{"pa',
    });
    expect(verdict.code).toBe("truncated-arguments");
  });
});

describe("templates", () => {
  test.each([
    ["suggestions", "{name}>{suggestions}", { name: "calculat" }, "", "calculat>  • calculate"],
    ["list", "{name}>{tools}", { name: "zzz" }, "1+1", "zzz>calculate"],
    ["intent", "{name} {intent} {allowed}", { name: "git_add" }, "1+1", "git_add calculation ['calculate']"],
    [
      "arguments",
      "{name}{issues}",
      { name: "read_file" },
      "",
      "read_file  • /path: missing required parameter 'path' (string)",
    ],
    ["truncated", "cut {name}", { name: "read_file", arguments: "{" }, "", "cut read_file"],
    [
      "order",
      "{missing}<{name}",
      { name: "git_commit", arguments: { message: "" } },
      "",
      "'git_add'<git_commit",
    ],
  ])("%s can be replaced", (name, template, call, objective, feedback) => {
    const validator = validatorWith({ templates: { [name]: template }, maxSuggestions: 1 });
    expect(validator.check(call, { objective }).feedback).toBe(feedback);
    expect(validator.policy.templates.failed).toBe(DEFAULT_TEMPLATES.failed);
  });

  test("values are never read as placeholders, and unknown placeholders stay", () => {
    const templates = { list: "{name} {constructor}" };
    expect(validatorWith({ templates, feedback: "list" }).check({ name: "{tools}$&" }).feedback).toBe(
      "{tools}$& {constructor}",
    );
  });
});

test("tools that were renamed on the wire are found, and named, as the model knows them", () => {
  const tools = [{ name: "fs.open" }, { name: "fs.read", requires: ["fs.open"], parameters: object({}) }];
  const wireNames = new Map(tools.map(({ name }) => [name, name.replace(".", "_")]));
  const { check } = createValidator({ tools }, { wireNames });
  expect(check({ name: "fs_open" }).call.name).toBe("fs.open");
  expect(check({ name: "fs_read" }).feedback).toContain("Call 'fs_open' first, then call 'fs_read'");
  expect(check({ name: "fs_opn" }).feedback).toContain("• fs_open");
  expect(check({ name: "zzz" }).feedback).toContain("Available tools:\nfs_open, fs_read");
});

describe("configuration", () => {
  const rule = (pattern) => ({ name: "r", patterns: [pattern], allowedTools: [] });
  const many = (length) => Array.from({ length }, (_, n) => ({ ...rule("a"), name: `n${n}` }));

  test.each([
    ["tools[1].name: Two tools are named 'a'", { tools: [{ name: "a" }, { name: "a" }] }],
    ["tools[0].name: A name cannot be empty", { tools: [{ name: " " }] }],
    ["Put the JSON Schema under `parameters`", { tools: [{ name: "a", inputSchema: {} }] }],
    ["RE2 has no lookaround", { tools: [], intents: [rule("a(?=b)")] }],
    ["intents[0].patterns[0]: Invalid pattern '('", { tools: [], intents: [rule("(")] }],
    ["treshold", { tools: [], policy: { treshold: 0.5 } }],
    ["policy.maxRetries", { tools: [], policy: { maxRetries: -1 } }],
    ["At most 20,000 tools", { tools: many(LIMITS.tools + 1) }],
    ["At most 1,000 rules", { tools: [], intents: many(LIMITS.rules + 1) }],
  ])("is refused with: %s", (message, config) => {
    expect(() => createValidator(config)).toThrow(ConfigError);
    expect(() => createValidator(config)).toThrow(message);
  });

  test("has these defaults, and keeps a zero", () => {
    expect(validatorWith().policy).toMatchObject({
      scorer: "layered",
      threshold: 0.45,
      substringBoost: 0.3,
      maxSuggestions: 3,
      maxRetries: 3,
      feedback: "suggestions",
      repairArguments: true,
      repairNames: false,
      unknownArguments: "warn",
      unmatchedIntent: "allow",
    });
    const zeros = { threshold: 0, substringBoost: 0, maxSuggestions: 0, maxRetries: 0 };
    expect(validatorWith(zeros).policy).toMatchObject(zeros);
  });
});

import { describe, expect, test } from "vitest";
import { readIntentMapping } from "@/lib/formats/intent-mapping.ts";
import { applyEdit } from "@/lib/workspace/apply-edit.ts";
import { editsFor } from "../../rule-set.ts";
import { addExample, moveRuleBy, putRule, putTest, removeRule } from "./changes.ts";
import { applyMapping, startingKeywords } from "./from-mapping.ts";
import { keywordPattern } from "./keywords.ts";
import {
  catchUp,
  choose,
  conflictsOf,
  draftOf,
  exampleLines,
  examplesProblem,
  isChanged,
  nameProblem,
  ruleOf,
} from "./rule-draft.ts";

const search = {
  name: "search",
  patterns: ["^find", keywordPattern("look up")],
  allowedTools: ["web_search"],
};
const time = { name: "time", patterns: ["clock"], allowedTools: ["get_time"], onViolation: "retry" };
const set = {
  policy: {},
  rules: [],
  ruleTests: [],
  intents: [search, time],
  intentTests: [{ message: "find it", intent: "search" }],
};

describe("a draft", () => {
  test("gives back an untouched rule exactly", () => {
    expect(ruleOf(draftOf(search))).toStrictEqual(search);
    expect(isChanged({ ...draftOf(search), patterns: ["^find", ""] })).toBe(false);
  });

  test("counts text that was typed but not entered", () => {
    const draft = { ...draftOf(), name: " a ", typedKeywords: "c++,  look  up", typedTools: "git_*" };
    expect(ruleOf(draft)).toEqual({
      name: "a",
      patterns: ["c++", "look up"].map(keywordPattern),
      allowedTools: ["git_*"],
      onViolation: "abort",
    });
  });

  test("takes an example from each line, and keeps the line breaks of one that is not edited", () => {
    const rule = { name: "review", examples: ["Look at this:\n  x = 1"], allowedTools: [] };
    expect(ruleOf(draftOf(rule))).toStrictEqual(rule);
    const examples = `${exampleLines(draftOf(rule))}\n\n  Any bugs? \nAny bugs?`;
    expect(ruleOf({ ...draftOf(rule), examples })).toStrictEqual({
      ...rule,
      examples: [...rule.examples, "Any bugs?"],
    });
    expect(ruleOf({ ...draftOf(rule), examples: "" }).examples).toEqual([]);
    expect(examplesProblem({ ...draftOf(), examples: "x".repeat(2001) })).toMatch(/longer than/);
  });

  test("takes in an example that was added elsewhere", () => {
    const draft = catchUp({ ...draftOf(search), name: "lookup" }, { ...search, examples: ["Google it"] });
    expect(ruleOf(draft)).toMatchObject({ name: "lookup", examples: ["Google it"] });
  });

  test("needs a name of its own", () => {
    expect(nameProblem(draftOf(search), set.intents)).toBeUndefined();
    expect(nameProblem({ ...draftOf(search), name: "time" }, set.intents)).toMatch(/already/);
    expect(nameProblem(draftOf(), set.intents)).toMatch(/name/);
  });

  test("takes in changes made elsewhere, and leaves only a real clash to choose", () => {
    const mine = { ...draftOf(search), name: "lookup", typedTools: "mine" };
    const saved = { ...search, allowedTools: ["theirs"], onViolation: "retry" };
    const draft = catchUp(mine, saved);
    expect(ruleOf(draft)).toMatchObject({
      name: "lookup",
      allowedTools: ["web_search", "mine"],
      onViolation: "retry",
    });
    expect(conflictsOf(draft, saved)).toEqual([{ path: ["allowedTools"], theirs: ["theirs"] }]);

    const settled = choose("theirs", draft, saved);
    expect(ruleOf(settled)).toEqual({ ...saved, name: "lookup" });
    expect(conflictsOf(settled, saved)).toEqual([]);
  });
});

describe("changes", () => {
  test("saved messages follow a rename, and outlive a deletion", () => {
    expect(putRule({ ...search, name: "lookup" }, "search")(set).intentTests[0].intent).toBe("lookup");
    expect(removeRule("search")(set)).toEqual({ ...set, intents: [time] });
  });

  test("a message is an example of one rule at most", () => {
    const moved = addExample("time", " is it late? ")(addExample("search", "Is it late?")(set));
    expect(moved.intents.map(({ examples }) => examples)).toEqual([[], ["is it late?"]]);
    expect(addExample("time", "Is it late?")(moved)).toEqual(moved);
  });

  test("a mapping leaves a rule its examples, and gives it no keywords", () => {
    const rule = { name: "review", examples: ["Any bugs?"], allowedTools: [] };
    const { intents: mapping } = readIntentMapping('{ "review": ["read_file"] }');
    const { intents } = applyMapping(
      mapping,
      startingKeywords(mapping),
      "merge",
    )({ ...set, intents: [rule] });
    expect(intents).toEqual([{ ...rule, allowedTools: ["read_file"] }]);
  });

  test("a mapping's examples make a rule, which then gets no starting keywords", () => {
    const { intents: mapping } = readIntentMapping(
      '{ "review": { "tools": [], "examples": ["Any bugs?"] } }',
    );
    const { intents } = applyMapping(mapping, startingKeywords(mapping), "replace")(set);
    expect(intents).toEqual([{ name: "review", patterns: [], examples: ["Any bugs?"], allowedTools: [] }]);
  });

  test("a move stops at the ends of the list", () => {
    expect(moveRuleBy("search", -1)(set).intents).toEqual([search, time]);
    expect(moveRuleBy("search", Number.POSITIVE_INFINITY)(set).intents).toEqual([time, search]);
  });

  test("a message is saved once", () => {
    const test = { message: "find it", intent: null };
    expect(putTest(test)(set).intentTests).toEqual([test]);
  });
});

describe("a mapping", () => {
  const mapped = (all) =>
    Object.entries(all).map(([name, tools]) => ({ name, tools, keywords: [], patterns: [] }));

  test("starts each intent with its name and the words that only its tools have", () => {
    const mapping = mapped({
      extraction: ["web_extract", "web_search"],
      search: ["web_search"],
      file: ["read_file", "list_directory"],
      BOOK_FLIGHT: ["airline_*"],
    });
    expect(Object.fromEntries(startingKeywords(mapping))).toEqual({
      extraction: ["extraction", "extract"],
      search: ["search"],
      file: ["file", "directory"],
      BOOK_FLIGHT: ["book flight", "airline"],
    });
  });

  test("changes only the tools of a rule that exists", () => {
    const mapping = mapped({ math: ["calculate"], time: ["now"] });
    const keywords = new Map([["math", ["sum"]]]);
    const math = { name: "math", patterns: [keywordPattern("sum")], allowedTools: ["calculate"] };
    const updated = { ...time, allowedTools: ["now"] };
    expect(applyMapping(mapping, keywords, "merge")(set).intents).toEqual([search, updated, math]);
    expect(applyMapping(mapping, keywords, "replace")(set).intents).toEqual([math, updated]);
  });
});

describe("a rule's own threshold", () => {
  const tuned = { ...set, policy: { threshold: 0.5, intentThresholds: { search: 0, time: 0.7 } } };
  const saved = (workspace, edits) =>
    edits.reduce((each, edit) => applyEdit(each, edit).workspace, workspace);

  test("follows a rename", () => {
    const renamed = putRule({ ...search, name: "lookup" }, "search")(tuned);
    expect(saved(tuned, editsFor(tuned, renamed)).policy.intentThresholds).toEqual({ lookup: 0, time: 0.7 });
  });

  test.each([
    ["a deletion", removeRule("search"), { threshold: 0.5, intentThresholds: { time: 0.7 } }],
    ["a mapping that replaces it", applyMapping([], new Map(), "replace"), { threshold: 0.5 }],
  ])("goes with %s, and comes back on undo", (_name, change, policy) => {
    const after = change(tuned);
    const workspace = saved(tuned, editsFor(tuned, after));
    expect(workspace.policy).toEqual(policy);
    expect(saved(workspace, editsFor(after, tuned))).toEqual(tuned);
  });
});

import { expect, test } from "vitest";
import { leftOutOf, rerunChanges, rerunOptions } from "./rerun.ts";

const run = (id, previousId = null, rerunOf = null) => ({ id, previousId, rerunOf });
const ABC = [run("a"), run("b", "a"), run("c", "b")];

test.each([
  ["no rerun", ABC, {}],
  ["runs that follow nothing, as in a log", [run("a"), run("b")], {}],
  ["a rerun of the last", [...ABC, run("c2", "b", "c")], { c: "replaced" }],
  ["a rerun of the first", [...ABC, run("a2", null, "a")], { a: "replaced", b: "discarded", c: "discarded" }],
  [
    "a message after a rerun",
    [...ABC, run("b2", "a", "b"), run("d", "b2")],
    { b: "replaced", c: "discarded" },
  ],
  [
    "a rerun of a discarded message",
    [...ABC, run("b2", "a", "b"), run("d", "b2"), run("c2", "b", "c")],
    { b2: "replaced", d: "discarded", c: "replaced" },
  ],
])("what is left out after %s", (_, runs, expected) => {
  expect(Object.fromEntries(leftOutOf(runs))).toEqual(expected);
});

test.each([
  ["a later mission's tool is not borrowed", undefined, "b", "b", undefined],
  ["a mission keeps its own tool", "a", "b", "b", "a"],
  ["even when a later one had none", "a", undefined, null, "a"],
  ["a tool that was just chosen applies", "a", "a", "c", "c"],
  ["a tool that was just lifted is lifted", "a", "a", null, null],
])("%s", (_, original, latest, controls, forceTool) => {
  const now = { selector: "words", forceTool: controls };
  expect(rerunOptions({ forceTool: original }, { forceTool: latest }, now)).toEqual({
    selector: "words",
    forceTool,
  });
});

const MODEL = { provider: "openai-compatible", baseUrl: "http://a/v1", id: "qwen" };

test.each([
  [{ options: { precheck: true, selector: "model", forceTool: null } }, []],
  [{ model: { ...MODEL, protocol: "native" } }, []],
  [{ model: { provider: "simulated", seed: 3 } }, ["model qwen → simulated"]],
  [{ model: { ...MODEL, temperature: 0 } }, ["temperature unset → 0"]],
  [{ model: { ...MODEL, baseUrl: "http://b/v1" } }, ["server http://a/v1 → http://b/v1"]],
  [
    { options: { precheck: false }, policy: { repairNames: true } },
    ["repair names off → on", "pre-check on → off"],
  ],
  [{ options: { forceTool: "calculate" } }, ["forced tool none → calculate"]],
  [{ options: { timeLimitMs: 5_000 } }, [expect.stringMatching(/^time limit \d+ s → 5 s$/)]],
  [{ fault: { kind: "typo" } }, ["fault none → typo"]],
])("a rerun with %j", (changes, expected) => {
  const before = { policy: {}, model: MODEL };
  expect(rerunChanges(before, { ...before, ...changes })).toEqual(expected);
});

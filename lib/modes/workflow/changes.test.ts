import { expect, test } from "vitest";
import { changesBetween } from "./changes.ts";

const node = (id, slug, rest = {}) => ({ kind: "action", id, toolkit: "t", slug, after: [], ...rest });
const told = (before, after) => changesBetween(before, after).map(({ id, text }) => `${id}: ${text}`);

test("says what was renamed, rewired, added and removed", () => {
  const before = [node("a", "POST"), node("b", "B"), node("c", "C")];
  const after = [node("a", "SEND"), node("b", "B", { after: [0], arguments: { x: 1 } }), node("d", "D")];
  expect(told(before, after)).toEqual([
    "a: `t.POST` became `t.SEND`",
    "b: new arguments; now waits for `a`",
    "d: added, with `t.D`",
    "c: removed, with `t.C`",
  ]);
});

test("a step without an id that only moves down has not changed", () => {
  expect(told([node("actions[0]", "A")], [node("actions[0]", "NEW"), node("actions[1]", "A")])).toEqual([
    "actions[0]: added, with `t.NEW`",
  ]);
});

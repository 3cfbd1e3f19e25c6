import { expect, test } from "vitest";
import { aliasEdits, holdersAfterLabel } from "./aliases.ts";

test("an alias moves between tools, and leaves their other aliases", () => {
  const tools = [{ name: "a", aliases: ["x"] }, { name: "b", aliases: ["y"] }, { name: "c" }];
  expect(aliasEdits(tools, "x", ["b"]).map(({ tool }) => tool)).toEqual([
    { name: "a" },
    { name: "b", aliases: ["y", "x"] },
  ]);
  expect(aliasEdits(tools, "x", ["a"])).toEqual([]);
});

test("an alias goes with the last label that names its tool", () => {
  const item = { called: "x", expected: ["a"] };
  expect(holdersAfterLabel(["a", "z"], [item], item, null)).toEqual(["z"]);
  expect(holdersAfterLabel(["a"], [item], item, ["b"])).toEqual([]);
  expect(holdersAfterLabel(["a"], [item], item, ["a", "b"])).toEqual(["a"]);
  expect(holdersAfterLabel(["a"], [item, { ...item, intent: "other" }], item, null)).toEqual(["a"]);
});

import { expect, test } from "vitest";
import { examplesOf } from "./examples.ts";

const tools = [
  { name: "wipe_disk", behavior: { type: "mcp" } },
  { name: "on_order", kind: "trigger" },
  { name: "get_order", description: "Look up an order\nNeeds an id." },
  { name: "ping" },
];

test("a catalog with no examples gets some, but none for a real server's tool or a trigger", () => {
  const examples = examplesOf({ examples: [], tools });
  expect(new Set(examples.map(({ prompt }) => prompt))).toEqual(new Set(["Look up an order", "Use ping"]));
  expect(examples[0].fault).toEqual({ kind: "typo" });
  expect(examplesOf({ examples: [], tools: tools.slice(0, 2) })).toEqual([]);
});

test("a workspace's own examples are all that it has", () => {
  const examples = [{ title: "Mine", prompt: "Go" }];
  expect(examplesOf({ examples, tools })).toEqual(examples);
});

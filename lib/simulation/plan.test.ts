import { describe, expect, test } from "vitest";
import { tasksAhead } from "../modes/code/simulated/decide.ts";
import { CODING_TOOLS } from "../samples/coding-agent-tools.ts";
import type { Tool } from "../validator/schema.ts";
import { promptAsking } from "../workspace/examples.ts";
import { firstReply } from "./testing/ask.ts";
import { SHOP, TRAVEL } from "./testing/catalog.ts";

function planned(request: string, tools: readonly Tool[]) {
  return tasksAhead(request, tools).map(({ next }) => [next?.name, next?.args]);
}

test("an example made from a tool's description is one call to that tool", async () => {
  for (const tools of [SHOP, TRAVEL, CODING_TOOLS]) {
    for (const tool of tools)
      expect((await firstReply(promptAsking(tool), tools)).calls).toMatchObject([{ name: tool.name }]);
  }
});

describe("a later part of a message", () => {
  test.each([
    ["Look up order ORD-7, then refund $25", "ORD-7"],
    ["Look up order ORD-7 and refund 25", "ORD-7"],
    ["Look up order 5531, then refund 25 euros", "5531"],
    ["Look up order ORD-7, then refund $25 on ORD-8", "ORD-8"],
  ])("takes the id last named: %s", (request, id) => {
    expect(planned(request, SHOP)[1]).toEqual(["issue_refund", { order_id: id, amount: 25 }]);
  });

  test("knows what 'it' is", () => {
    expect(planned("Find order ORD-7 and cancel it", SHOP)[1]).toEqual([
      "cancel_order",
      { order_id: "ORD-7" },
    ]);
    expect(planned("Read a.ts, then stage it", CODING_TOOLS)[1]).toEqual(["git_add", { path: "a.ts" }]);
  });

  test.each([
    ["run the tests and tell me what fails", ["run_tests"]],
    ["Run the tests, then let me know how it went", ["run_tests"]],
    ["Run the tests and tell me the git status", ["run_tests", "git_status"]],
  ])("is no call if it only asks for the result: %s", (request, names) => {
    expect(planned(request, CODING_TOOLS).map(([name]) => name)).toEqual(names);
  });
});

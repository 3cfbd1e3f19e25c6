import { expect, test } from "vitest";
import { CODING_TOOLS } from "../samples/coding-agent-tools.ts";
import { matchTool, rankTools } from "./match-tool.ts";
import { SHOP, TRAVEL } from "./testing/catalog.ts";

test.each([
  ["How is the weather in Lima?", "get_weather"],
  ["What's the temperature in Lima?", "get_weather"],
  ["Book a flight to Lima", "book_flight"],
  ["Cancel my booking", "cancel_booking"],
  ["17 * 3", "calculate"],
  ["What is in docs/plan.md?", "read_file"],
  ["Look for files about visas", "search_files"],
])("%s picks %s", (request, name) => {
  expect(matchTool(request, TRAVEL)?.tool.name).toBe(name);
});

test.each(["Who wrote Hamlet?", "Show me", "Delete the file plan.md", ""])("nothing fits '%s'", (request) => {
  expect(matchTool(request, TRAVEL)).toBeUndefined();
});

test("confidence lies between 0 and 1, falls down the ranking, and grows with the evidence", () => {
  const confidences = rankTools("Search the files for a flight booking", TRAVEL).map(
    (match) => match.confidence,
  );
  expect(confidences.length).toBeGreaterThan(2);
  expect(confidences).toEqual(confidences.toSorted((a, b) => b - a));
  expect(confidences.every((confidence) => confidence > 0 && confidence < 1)).toBe(true);
  const [vague] = rankTools("a city", TRAVEL);
  expect(matchTool("the weather forecast for a city", TRAVEL)?.confidence).toBeGreaterThan(
    vague?.confidence ?? 1,
  );
});

test("a word that few tools have outweighs one that all have", () => {
  const tools = ["shop_orders", "shop_customers", "shop_refunds"].map((name) => ({ name }));
  expect(matchTool("shop refunds", tools)?.tool.name).toBe("shop_refunds");
});

test.each([
  ["Look up order ORD-1042", "get_order"],
  ["Where is my order ORD-1042?", "get_order"],
  ["Find order 1042", "get_order"],
  ["Look up the return policy", "search_help"],
])("looking for a record is no search: %s", (request, name) => {
  expect(matchTool(request, SHOP)?.tool.name).toBe(name);
});

test.each([
  ["What did I change since the last commit?", "git_diff"],
  ["Which files are staged?", "git_status"],
  ["Can you commit this?", "git_commit"],
])("a question reads, and a polite request acts: %s", (request, name) => {
  expect(matchTool(request, CODING_TOOLS)?.tool.name).toBe(name);
});

test("a yes-or-no question changes nothing, even when no tool can answer it", () => {
  expect(matchTool("Was the refund issued?", SHOP)).toBeUndefined();
});

test("a file needs no extension if it has none by custom", () => {
  expect(matchTool("Can you show me what's in the README?", CODING_TOOLS)?.tool.name).toBe("read_file");
});

test("a word finds its synonym", () => {
  expect(matchTool("Remind me to buy milk", SHOP)?.tool.name).toBe("add_reminder");
});

import { expect, test } from "vitest";
import { planImport, undoImport } from "./plan-import.ts";
import { EMAIL, WEATHER } from "./testing/tools.ts";

const SETTINGS = { aliases: ["mail"], needsApproval: true, behavior: { type: "mock", responses: [] } };
const CURRENT = [{ ...EMAIL, ...SETTINGS }, WEATHER];
const summary = (changes) =>
  changes.map(({ status, tool, differences }) => [status, tool.name, ...differences]);

test("a merge keeps the settings that a provider's format cannot carry", () => {
  const tools = [{ name: "send_email", description: "New" }, WEATHER, { name: "ping" }];
  const changes = planImport(CURRENT, { format: "openai-chat", tools }, "merge");
  expect(summary(changes)).toEqual([
    ["changed", "send_email", "loses parameters", "changes description"],
    ["unchanged", "get_weather"],
    ["added", "ping"],
  ]);
  expect(changes[0].tool).toEqual({ ...tools[0], ...SETTINGS });
});

test.each(["mcp", "csv"])("a merge from %s keeps a tool's references", (format) => {
  const references = { to: false };
  const [{ tool }] = planImport([{ ...EMAIL, references }], { format, tools: [EMAIL] }, "merge");
  expect(tool.references).toEqual(references);
});

test("a merge of a table keeps the schema, and takes the settings that the table states", () => {
  const tools = [{ name: "send_email", needsApproval: false }];
  const [change] = planImport(CURRENT, { format: "csv", tools }, "merge");
  expect(change.tool).toEqual({ ...EMAIL, ...SETTINGS, needsApproval: false });
});

test("a replacement shows all that goes", () => {
  expect(summary(planImport(CURRENT, { format: "mcp", tools: [EMAIL] }, "replace"))).toEqual([
    ["changed", "send_email", "loses aliases, approval, behaviour"],
    ["removed", "get_weather"],
  ]);
});

test("undo restores the catalog in its order, and spares what was edited since", () => {
  const after = [{ name: "ping" }, { name: "pong" }, EMAIL];
  expect(undoImport(after, CURRENT, after)).toEqual(CURRENT);
  const edited = [{ name: "ping" }, { name: "pong", group: "mine" }, EMAIL, { name: "own" }];
  expect(undoImport(edited, CURRENT, after)).toEqual([...CURRENT, edited[1], edited[3]]);
});

import { expect, test } from "vitest";
import { fillArguments } from "./fill-arguments.ts";
import { SHOP, TRAVEL } from "./testing/catalog.ts";

const argumentsFor = (name: string, request: string) =>
  fillArguments(TRAVEL.find((tool) => tool.name === name) ?? { name }, request).args;

test.each([
  [
    "get_weather",
    "Weather in San Jose for 3 days, in Fahrenheit",
    { city: "San Jose", unit: "fahrenheit", days: 3 },
  ],
  ["get_weather", "weather in lima", { city: "lima" }],
  ["get_weather", 'Weather with city="Lima" days=2', { city: "Lima", days: 2 }],
  [
    "book_flight",
    "Fly to Lima from Oslo on 2031-03-03",
    { origin: "Oslo", destination: "Lima", date: "2031-03-03", seats: 1 },
  ],
  [
    "send_email",
    "Email a@x.org and b@x.org saying 'It's booked'",
    { to: ["a@x.org", "b@x.org"], body: "It's booked" },
  ],
  ["cancel_booking", "Cancel booking XK42", { booking_id: "XK42" }],
  ["calculate", "What is 1,200 divided by (2 plus 4)?", { expression: "1200 / (2 + 4)" }],
  ["calculate", "What is 15% of 80?", { expression: "15 / 100 * 80" }],
  ["get_time", "The time in New York, please", { timezone: "America/New_York" }],
  ["read_file", "Open ../docs/plan.v2.md.", { path: "../docs/plan.v2.md" }],
  ["search_files", "Search the files for *.md", { query: "*.md" }],
])("%s: %s", (name, request, expected) => {
  expect(argumentsFor(name, request)).toEqual(expected);
});

test("numbers go to the parameters named beside them, whatever their order", () => {
  const number = { type: "number" };
  const parameters = { properties: { width: number, height: number }, required: ["width", "height"] };
  const { args } = fillArguments(
    { name: "area", parameters },
    "The area for a height of 2.5 and a width of 4",
  );
  expect(args).toEqual({ width: 4, height: 2.5 });
});

test("a flag follows the request, and its negation", () => {
  const tool = { name: "copy", parameters: { properties: { recursive: { type: "boolean" } } } };
  const flags = ["Copy recursively", "Copy, but not recursively", "Copy"].map(
    (text) => fillArguments(tool, text).args,
  );
  expect(flags).toEqual([{ recursive: true }, { recursive: false }, {}]);
});

test("what the request leaves out is taken from the schema, or reported as missing", () => {
  const stop = {
    required: ["kind", "nights"],
    properties: { kind: { const: "hotel" }, nights: { anyOf: [{ type: "null" }, { type: "integer" }] } },
  };
  const parameters = { required: ["stop"], properties: { stop: { $ref: "#/$defs/stop" } }, $defs: { stop } };
  const fill = (request) => fillArguments({ name: "plan", parameters }, request);
  expect(fill("Stay 3 nights").args).toEqual({ stop: { kind: "hotel", nights: 3 } });
  expect(fill("Stay there")).toEqual({ args: {}, guessed: [], missing: ["stop"] });
});

test("a schema that requires itself gives bounded arguments", () => {
  const parameters = { required: ["a", "b"], properties: { a: { $ref: "#" }, b: { $ref: "#" } } };
  expect(JSON.stringify(fillArguments({ name: "tree", parameters }, "").args).length).toBeLessThan(5_000);
});

test.each([
  [
    "create_ticket",
    "Open a high priority ticket about a double charge",
    { subject: "a double charge", priority: "high" },
  ],
  ["send_email", "Email a@x.org to say sorry", { to: "a@x.org", body: "sorry" }],
  [
    "send_email",
    "Email a@x.org with the subject Refund and the body it is on its way",
    { to: "a@x.org", subject: "Refund", body: "it is on its way" },
  ],
  ["cancel_order", "Cancel ORD-4 because it came late.", { order_id: "ORD-4", reason: "it came late" }],
])("an unquoted text starts after the words that announce it: %s, %s", (name, request, expected) => {
  expect(fillArguments(SHOP.find((tool) => tool.name === name) ?? { name }, request).args).toEqual(expected);
});

test("a sum of money is no id", () => {
  const refund = SHOP.find(({ name }) => name === "issue_refund") ?? { name: "" };
  expect(fillArguments(refund, "Refund the order $1,250")).toMatchObject({
    args: { amount: 1250 },
    missing: ["order_id"],
  });
});

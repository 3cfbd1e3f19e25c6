import { expect, test } from "vitest";
import { savedMessageOf } from "../../workspace/message-cases.ts";
import { exportWorkspace } from "../workspace-file.ts";
import { exportMessagesCsv, readMessages } from "./messages.ts";
import { exportRegression } from "./regression-file.ts";

const RULES = ["track_order", "refund"];
const TESTS = [
  { message: "Where is it, then?", intent: "track_order" },
  { message: "Sing", intent: null },
];
const read = (input, rules = RULES) => readMessages(input, rules).cases.map(savedMessageOf);
const own = { name: "Shop", tools: [], intents: [], policy: {}, cases: [], intentTests: TESTS };

test.each([
  ["CSV", 'message,intent\n"Where is it, then?",track_order\nSing,none\n'],
  [
    "a sheet with a title",
    "Tickets\r\n\r\nLabel;Text\r\nTrack Order;Where is it, then?\r\nOut of scope;Sing\r\n",
  ],
  [
    "TSV in UTF-16",
    Buffer.from("\ufeffutterance\tintent\nWhere is it, then?\ttrack_order\nSing\toos", "utf16le"),
  ],
  ["Markdown", "| Query | Expected |\n|---|---|\n| Where is it, then? | `track_order` |\n| Sing | - |"],
  ["JSON", JSON.stringify(TESTS)],
  [
    "JSON under a key",
    '{"messages":[{"text":"Where is it, then?","intent":"track_order"},{"text":"Sing","intent":null}]}',
  ],
  [
    "JSON Lines",
    '{"text":"Where is it, then?","label":0,"label_text":"track_order"}\n{"text":"Sing","label":"none"}',
  ],
  ["pairs", '[["Where is it, then?","track_order"],["Sing","oos"]]'],
  ["YAML by intent", "track_order:\n  - Where is it, then?\nnone:\n  - Sing\n"],
  ["a workspace file", exportWorkspace(own)],
  ["a regression file", exportRegression(own)],
])("it reads %s", (_format, input) => {
  expect(read(input)).toEqual(TESTS);
});

test("an export comes back the same, with no cell that runs as a formula", () => {
  const tests = [
    { message: '=1+1, "quoted"\nand a second line', intent: "none" },
    { message: "42", intent: null },
  ];
  const csv = exportMessagesCsv(tests);
  expect(csv).toContain("'=1+1");
  expect(read(csv, ["none"])).toEqual(tests);
});

test("a message without a label is skipped, not taken for out of scope", () => {
  const { cases, skipped } = readMessages("text,intent\nhello,\n,refund\nbye,farewell\n", RULES);
  expect(cases.map(savedMessageOf)).toEqual([{ message: "bye", intent: "farewell" }]);
  expect(skipped).toEqual([
    expect.stringMatching(/^Line 2: .*`none`/),
    expect.stringMatching(/^Line 3: .*`message`/),
  ]);
});

test.each([
  ["", /empty/],
  ["Where is it,track_order\nSing,none", /header row/],
  ["message,intent\nWhere is it, then?,track_order", /^Line 2: .*double quotes/],
  ['{"text":"a","intent":"b"}\n{"text":}', /^Line 2/],
  ['[{"text":"a","intent":["b","c"]}]', /one rule's name/],
  ['{"model":"m"}', /No list of messages/],
  [`text,intent\n${"a".repeat(10_001)},refund`, /at most 10,000 characters/],
  [`text,intent\n${"a,refund\n".repeat(10_001)}`, /At most 10,000/],
])("bad input %# is refused with the reason", (input, reason) => {
  expect(readMessages(input, RULES).error).toMatch(reason);
});

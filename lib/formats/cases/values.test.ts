import { expect, test } from "vitest";
import { statedReference } from "../../workspace/value-cases.ts";
import { exportCasesCsv } from "./csv.ts";
import { readCases } from "./read.ts";
import { exportRegression } from "./regression-file.ts";

const valueCase = (called, parameter, text, rest) => ({
  called,
  expected: null,
  reference: statedReference(called, { tool: "send", parameter }, text),
  origin: "run",
  ...rest,
});
const name = { called: "raed_file", expected: ["read_file"], origin: "typed", proposed: "read_file" };
const cases = [
  name,
  valueCase("nadia@example.com", "to", 'From: "Nadia" <nadia.moreau@atlas.com>', {
    proposed: ["nadia.moreau@atlas.com"],
  }),
  valueCase("+15550100199", "phone", "Call +15550100198", { expected: ["+15550100198"] }),
  valueCase("00000012", "task_id", "", { expected: [], proposed: [] }),
  valueCase("Hall, east", "room", "Hall east; Kitchen", { expected: ["Hall, East"] }),
];

test("names and values survive a CSV file, which has no column that a reader of names alone would take", () => {
  const text = exportCasesCsv(cases);
  expect(readCases(text)).toMatchObject({ skipped: [], warnings: [] });
  expect(readCases(text).cases).toEqual(cases);
  expect(text).toMatch(/^\ufeffinvented,expected,/);
  expect(exportCasesCsv([name])).toMatch(/^\ufeffcalled,expected,/);
});

test("a regression file is version 2 only with a value case, and then pins the value threshold", () => {
  const fileOf = (some) => exportRegression({ name: "A", tools: [], intents: [], policy: {}, cases: some });
  expect(JSON.parse(fileOf([name])).version).toBe(1);
  expect(JSON.parse(fileOf(cases))).toMatchObject({ version: 2, policy: { valueThreshold: 0.5 } });
  expect(readCases(fileOf(cases)).cases).toEqual(cases.filter(({ expected }) => expected));
});

test.each([
  ["a table", "invented,expected,parameter,known\n5121,5120,order_id,order 5120 or order 7788"],
  [
    "JSON",
    '{"invented": 5121, "expected": 5120, "parameter": "order_id", "known": [{"order_id": 5120}, {"order_id": 7788}]}',
  ],
])("in %s, the known values are found in any text or data", (_, text) => {
  expect(readCases(text).cases).toMatchObject([
    {
      called: "5121",
      expected: ["5120"],
      reference: { kind: "id", known: [{ value: "5120", field: "same" }, { value: "7788" }] },
    },
  ]);
});

test("a list of exported cases opens, and names with a `parameter` or a `reference` of their own stay names", () => {
  expect(readCases(JSON.stringify(cases)).cases).toEqual(cases);
  for (const text of [
    "called,parameter\ncat,path",
    '{"called": "cat", "parameter": "path", "reference": "a"}',
  ])
    expect(readCases(text).cases).toEqual([{ called: "cat", expected: null, origin: "file" }]);
});

test.each([
  ["A-1,id,,order A-1", /not invented/],
  ["A-1,,,order A-2", /no `parameter`/],
  ["A-1,id,colour,order A-2", /`type` must be one of id, address/],
])("the row %s is refused", (row, reason) => {
  expect(readCases(`invented,parameter,type,known\n${row}`).error).toMatch(reason);
});

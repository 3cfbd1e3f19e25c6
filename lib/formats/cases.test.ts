import { readFileSync } from "node:fs";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { loadFieldSet } from "../samples/field/load.ts";
import { createValidator } from "../validator/index.ts";
import { exportCasesCsv } from "./cases/csv.ts";
import { readCases, readOwnCases } from "./cases/read.ts";
import { exportRegression } from "./cases/regression-file.ts";

const V1 = readFileSync(new URL("../server/testing/released/files/cases.json", import.meta.url), "utf8");

const labelsIn = (input) => readCases(input).cases.map(({ called, expected }) => [called, expected]);

test.each([
  ["CSV", 'called,expected\nopen,"a, b"\nfax,none\nnew,\n'],
  [
    "a sheet with a title and its own headings",
    "My misses\n\nWrong name;Correct tool\r\nopen;a|b\r\nfax;No tool\r\nnew;\r\n",
  ],
  ["TSV in UTF-16", Buffer.from("\ufeffexpected\tcalled\n['a', 'b']\topen\n[]\tfax\n\tnew\n", "utf16le")],
  ["Markdown", "| Called | Expected |\n|---|---|\n| `open` | `a`, `b` |\n| fax | - |\n| new | |"],
  [
    "JSON Lines",
    '{"called":"open","expected":["a","b"]}\n\n{"called":"fax","expected":[]}\n{"called":"new"}',
  ],
  ["JSON", '{"cases":[{"Wrong_Name":"open","expectedTools":"a, b"},{"name":"fax","expected":"none"},"new"]}'],
  ["YAML", "- called: open\n  expected: [a, b]\n- called: fax\n  expected: []\n- called: new\n"],
])("it reads %s", (_format, input) => {
  expect(labelsIn(input)).toEqual([
    ["open", ["a", "b"]],
    ["fax", []],
    ["new", null],
  ]);
});

test("whatever is left out is named, with its line", () => {
  const read = readCases("called,expected,arguments,owner\na,b,{'x': True},me\n,b,,\nc,b,{'x': 'cu,\n");
  expect(read.cases).toEqual([
    { called: "a", expected: ["b"], arguments: { x: true }, origin: "file" },
    { called: "c", expected: ["b"], origin: "file" },
  ]);
  expect(read.skipped).toEqual(["Line 3: Skipped. It has no `called` name."]);
  expect(read.warnings).toEqual([
    "Line 1: Ignored the column 'owner'.",
    expect.stringMatching(/^Line 4: Left out arguments/),
  ]);
});

test.each([
  ["", /empty/],
  ["open,read_file\nfax,none", /header row/],
  ['{"called":"a"}\n{"called":}', /^Line 2/],
  ['{"tools":[{"name":"a"}]}', /tools, not cases/],
  ['[{"name":"a","description":"A tool","parameters":{}}]', /tools, not cases/],
  [V1.replace(/"version": 1/, '"version": 3'), /version 3.*Update/],
  [V1.replace(/"catalog": ?"mlx-vlm"/, '"catalog": "gone"'), /no catalog 'gone'/],
])("it says what is wrong with input %#", (input, message) => {
  expect(readCases(input).error).toMatch(message);
});

test("any case survives CSV, in which no cell is a formula", () => {
  const name = fc.oneof(
    fc.string({ unit: "binary", maxLength: 6 }),
    fc.stringMatching(/^[=+@'"` ,;|a\n[-]{0,4}$/),
    fc.constantFrom("none", "null", "called", "expected"),
  );
  const item = fc.record({
    called: name,
    expected: fc.option(fc.array(name, { maxLength: 2 })),
    origin: fc.constant("synthetic"),
  });
  fc.assert(
    fc.property(fc.array(item, { minLength: 1, maxLength: 4 }), (cases) => {
      const text = exportCasesCsv(cases);
      expect(
        Papa.parse(text, { delimiter: "," })
          .data.flat()
          .filter((cell) => /^[=+\-@\t\r]/.test(cell)),
      ).toEqual([]);
      expect(readCases(new TextEncoder().encode(text)).cases).toEqual(cases);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("the field set keeps its sources and its mark through both exports", async () => {
  const { cases, catalogs } = await loadFieldSet();
  const plain = cases.map(({ id, ...item }) => item);
  expect(readCases(exportCasesCsv(cases)).cases).toEqual(plain);
  const { regression } = readCases(
    exportRegression({ name: "Field", tools: [], intents: [], policy: {}, cases, catalogs }),
  );
  expect(regression).toMatchObject({ cases: plain, catalogs });
});

test("a regression file leaves out unlabelled cases, unused catalogs and how tools run", () => {
  const text = exportRegression({
    name: "Mine",
    tools: [{ name: "a", behavior: { type: "mock", responses: [] } }],
    intents: [],
    policy: { scorer: "sequence" },
    cases: [
      { id: "1", called: "b", expected: [], origin: "typed" },
      { id: "2", called: "c", expected: null, origin: "run" },
    ],
    catalogs: { unused: [] },
  });
  expect(JSON.parse(text)).toEqual({
    format: "toolgate-cases",
    version: 1,
    name: "Mine",
    policy: { scorer: "sequence", threshold: 0.4 },
    cases: [{ called: "b", expected: [], origin: "typed" }],
    intents: [],
    tools: [{ name: "a" }],
    catalogs: {},
  });
});

test("a version 1 file holds all that it takes to score its cases", () => {
  const { cases, catalogs, tools, intents, policy } = readCases(V1).regression;
  const firsts = cases.map(
    ({ called, catalog }) =>
      createValidator({ tools: catalogs[catalog] ?? tools, intents, policy }).suggest(called)[0]?.name,
  );
  expect(firsts).toEqual(["read_file", undefined, "search_files", "get_weather"]);
  expect(cases.map(({ origin }) => origin)).toEqual(["run", "typed", "synthetic", "field"]);
});

test("a workspace does not take a file's synthetic cases as its own", () => {
  const read = readOwnCases("called,expected,origin\na,b,synthetic\nc,,run\nd,b,");
  expect(read.cases.map(({ called }) => called)).toEqual(["c", "d"]);
  expect(read.warnings).toEqual([expect.stringContaining("Left out 1 synthetic case")]);
});

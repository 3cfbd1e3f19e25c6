import { expect, test } from "vitest";
import { columnsIn, readTable } from "./read-table.ts";

const COLUMNS = { name: { headings: ["name", "tool name"], required: true }, note: { headings: ["note"] } };
const ROWS = [
  { name: "a", note: "one, two" },
  { name: "b", note: "" },
];

test.each([
  'name,note\na,"one, two"\nb,',
  "sep=;\nNOTE;Tool_Name\none, two;a\n;\n\n;b\n",
  "Our tools\n\nname\tnote\na\tone, two\nname\tnote\nb",
  ' name, note,,\na, "one, two",,\nb',
  "| Name | Note |\n|---|:--|\n| a | one, two |\n| b | |",
  '```csv\nname,note\na,"one, two"\nb\n```',
])("reads %j", (text) => {
  const { rows, warnings } = readTable(text, COLUMNS);
  expect(rows.map(({ cells }) => cells)).toEqual(ROWS);
  expect(warnings).toEqual([]);
});

test("counts lines through titles and cells of several lines, and names the columns that it ignores", () => {
  const table = readTable('Title\nname,note,owner\na,"one\ntwo",x\nb,,y', COLUMNS);
  expect(table.rows.map(({ line }) => line)).toEqual([3, 5]);
  expect(table.warnings).toEqual(["Line 2: Ignored the column 'owner'."]);
});

test("takes a quote in tab-separated text as it is", () => {
  expect(readTable('name\tnote\na\t"Quoted" word', COLUMNS).rows[0].cells.note).toBe('"Quoted" word');
});

test.each([
  ["name,note\na,one, two", /^Line 2: This row has 3 cells, but the header has 2/],
  ['name,note\na,fine\nb,"open\nc,lost', /^Line 3: A quoted cell is not closed/],
  ["a,one\nb,two", /No header row.*name, note/],
])("refuses %j", (text, cause) => expect(readTable(text, COLUMNS).error).toMatch(cause));

test("does not take a list in YAML for a header", () => {
  expect(columnsIn("required: [id, name, note]\ntext: |\n  id, name, note", COLUMNS)).toEqual([]);
});

test("does not take an item of a bare list for a header, and tells of several lines above a real one", () => {
  expect(columnsIn("search\nfetch\nname\nsend", COLUMNS)).toEqual([]);
  expect(columnsIn("Our tools\nname\nsend", COLUMNS)).toEqual(["name"]);
  expect(readTable("a,1\nb,2\nname,note\nc,3", COLUMNS).warnings).toEqual([
    "Line 3: Ignored 2 lines above this header.",
  ]);
});

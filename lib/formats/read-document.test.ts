import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { parseExact } from "../base/json/exact.ts";
import { decode } from "./decode.ts";
import { readDocuments } from "./read-document.ts";

const valuesOf = (text) => {
  const read = readDocuments(text);
  return read.ok ? read.documents.map(({ value }) => value) : read.error;
};

describe("decode", () => {
  const text = "name\nZürich – €\n";
  const utf16 = Buffer.from(text, "utf16le");
  test.each([
    ["a BOM and CRLF", Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
    ["CR", Buffer.from(text.replaceAll("\n", "\r"))],
    ["UTF-16LE", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["terminal colours", `\x1b[1;34mname\x1b[0m${text.slice(4)}`],
  ])("reads %s", (_, input) => expect(decode(input)).toEqual({ ok: true, text }));

  test("keeps a replacement character that the file itself has", () => {
    expect(decode(Buffer.from("a\ufffd")).text).toBe("a\ufffd");
  });

  test.each([
    ["Windows-1252", Buffer.from("name\nZ\xfcrich \x96 \x80\n", "latin1"), 2],
    ["Shift-JIS", Buffer.from("name\n\x93\x8c\x8b\x9e\n", "latin1"), 2],
    ["ISO-2022-JP", Buffer.from("name\n\x1b$BEl5~\x1b(B\n"), 2],
    ["damaged UTF-8", Buffer.concat([Buffer.from("é\n"), Buffer.of(0xff)]), 2],
    ["UTF-16 without a mark", utf16, 2],
    ["ASCII in UTF-16 without a mark", Buffer.from("name", "utf16le"), 1],
    ["UTF-16 that is cut short", Buffer.from("\ufeffa\nb", "utf16le").subarray(0, -1), 2],
    ["UTF-32LE", Buffer.from("\xff\xfe\0\0a\0\0\0", "latin1"), 1],
    ["UTF-32BE", Buffer.from("\0\0\xfe\xff\0\0\0a", "latin1"), 1],
    ["a workbook", Buffer.from("PK\x03\x04\x14\0"), 1],
    ["a PDF", Buffer.from("%PDF-1.7\n"), 1],
    ["rich text", Buffer.from("{\\rtf1\\ansi name}"), 1],
    ["a NUL in pasted text", "a\nb\0", 2],
  ])("refuses %s, and says how to save the file", (_, input, line) => {
    expect(decode(input)).toEqual({
      ok: false,
      line,
      error: expect.stringMatching(/Save .* in UTF-8.*Excel/),
    });
  });

  test("refuses a file past the limit", () => {
    expect(decode(new Uint8Array(20 * 1024 * 1024 + 1)).error).toMatch(/at most 20 MB/);
  });
});

describe("readDocuments", () => {
  const value = { a: ["x y", true, null] };
  test.each([
    '// note\n{"a": ["x y", /* b */ true, null,],}',
    "{'a': ('x y', True, None)}",
    'RULES: dict[str, list] = {\n  "a": [("x "  # first\n "y"), True, None],\n}',
    `{"a": ["""x y""", True, None]}`,
    'export const rules = { a: [`x` + " y", true, null] } as const;',
    '{\n\u00a0\u00a0"a":\u00a0["x y", true, null]\n}',
    "a:\n\u00a0\u00a0-\u00a0x y\n\u00a0\u00a0- true\n\u00a0\u00a0- ~",
    "{a: [x y, true, null]}",
    'Here it is:\n\n```json\n{"a": ["x y", true, null]}\n```\nThanks!',
    'event: message\ndata: {"a": ["x y", true, null]}\n\n',
  ])("reads %j", (text) => expect(valuesOf(text)).toEqual([value]));

  test("reads Python's raw strings and escapes", () => {
    expect(valuesOf(String.raw`P = [r"\d+\n", "it\'s \xe9"]`)).toEqual([[String.raw`\d+\n`, "it's é"]]);
  });

  test("reads each line, document and assignment, and reports other code", () => {
    expect(valuesOf('{"a":1}\n\n{"a":2}\n')).toEqual([{ a: 1 }, { a: 2 }]);
    expect(valuesOf("a: 1\n---\na: 2\n")).toEqual([{ a: 1 }, { a: 2 }]);
    expect(readDocuments("import os\nA = [1]\nB = [2]\n")).toMatchObject({
      documents: [{ name: "A" }, { name: "B" }],
      warnings: ["Line 1: Ignored code that assigns no literal: import os"],
    });
  });

  test("leaves a code block inside a YAML description alone", () => {
    expect(valuesOf("a: |\n  ```json\n  {}\n  ```\n")).toEqual([{ a: "```json\n{}\n```\n" }]);
  });

  test("expands YAML's aliases and merges", () => {
    expect(valuesOf("a: &a {x: 1, y: 1}\nb: {y: 2, <<: *a}")).toEqual([
      { a: { x: 1, y: 1 }, b: { x: 1, y: 2 } },
    ]);
  });

  test.each([
    ["$ref: #/a/b\nc: |\n  $ref: #/d\n", { $ref: "#/a/b", c: "$ref: #/d\n" }],
    ["a: !Ref 1\nb: !!python/tuple [1]\nc: !!int '2'\nd: !!str 3", { a: "1", b: [1], c: 2, d: "3" }],
    ["a: x\x9dy\nb: 2001-01-01\nc: no", { a: "x\x9dy", b: "2001-01-01", c: "no" }],
  ])("reads the YAML %j as it was meant", (text, meant) => expect(valuesOf(text)).toEqual([meant]));

  const doubling = (use) =>
    `a0: &a0 {k: text}\n${Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} ${use(`*a${n}`)}`).join("\n")}`;
  test.each([
    ['{\n"a": 1\n"b": 2}', /^Line 3: Expected ','/],
    ['{"a":1}\n{"a":}\n{"a":3}', /^Line 2: Expected a value/],
    ['[\n{"a": 1},\n{"a"', /^Line 3: The text ends inside the value that starts on line 1/],
    ['{"a": DESCRIPTION}', /^Line 1: .*found DESCRIPTION/],
    ['A = {"a": f"{x}"}', /^Line 1: Expected a value/],
    ['["a"\n"b"]', /^Line 2: Expected ','/],
    ["{\n“a”: 1}", /^Line 2: Replace the curly quotes/],
    ['{"a": 1,\n"a": 2}', /^Line 2: A key is given twice/],
    ['{"a": 1}\nand so on', /^Line 2: Unexpected text/],
    ['Text\n\n```json\n{\n"a" 1}\n```', /^Line 5: /],
    ["a: 1\na: 2", /^Line 2: The key 'a' is given twice/],
    ["a:\n\tb: 1", /^Line 2: .*tab characters/],
    ["a: &a\n  b: *a", /^Line 2: The alias \*a/],
    [doubling((alias) => `[${alias}, ${alias}]`), /^Line \d+: With its aliases expanded/],
    [doubling((alias) => `{<<: [${alias}, ${alias}]}`), /^Line \d+: With its aliases expanded/],
    ["a: &a 1\nb: &a [*a]", /^Line 2: The alias \*a/],
    [
      `a: &a ${"[".repeat(60)}${"]".repeat(60)}\nb: ${"[".repeat(60)}*a${"]".repeat(60)}`,
      /^Line 2: .*nested more/,
    ],
    ["a: 1\nb: .inf", /^Line 2: JSON has no number/],
    ["[".repeat(10_000), /nested more than 64/],
    [`${"- ".repeat(10_000)}a`, /nested more than 64/],
    [" \n", /empty/],
  ])("gives the cause and the line (%#)", (text, cause) => expect(valuesOf(text)).toMatch(cause));

  test.each(['X = {\n  list: [1,\n    // two\n    {"k": 2}]}', "list:\n  - 1\n  # two\n  - k: 2"])(
    "finds the line of a place in %j",
    (text) => expect(readDocuments(text).documents[0].lineOf(["list", 1, "k"])).toBe(4),
  );

  test("gives back any JSON, written as JSON or as YAML", () => {
    fc.assert(
      fc.property(fc.jsonValue({ maxDepth: 3 }), (any) => {
        const wrapped = parseExact(JSON.stringify({ any }));
        expect(valuesOf(JSON.stringify({ any }, null, 1))).toEqual([wrapped]);
        expect(valuesOf(stringify(JSON.parse(JSON.stringify({ any }))))).toEqual([wrapped]);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

import { expect, test } from "vitest";
import { readIntentMapping } from "./intent-mapping.ts";

const EXPECTED = [
  ["extraction", ["web_extract", "web_search"]],
  ["time", ["get_time"]],
];

const TABLE =
  "| Intent | Allowed Tools |\n|--|:-:|\n| `extraction` | `web_extract`, `web_search` |\n| **time** | get\\_time |";

const FORMS = {
  JSON: '{"extraction": ["web_extract", "web_search"], "time": ["get_time"]}',
  "JSON with comments":
    '// rules\n{"extraction": ["web_extract", "web_search",],\n"time": "get_time", /* one */}',
  YAML: "# rules\nextraction:\n  - web_extract\n  - web_search\ntime: [get_time]",
  "YAML with commas": "extraction: web_extract, web_search\ntime: get_time",
  "a YAML list": "- extraction: [web_extract, web_search]\n- time: get_time",
  Python:
    "INTENT_TOOL_RULES = {\n  'extraction': ['web_extract', 'web_search'],  # both\n  'time': ('get_time',),\n}",
  "a wrapper":
    "intents:\n  extraction: {tools: [web_extract, web_search]}\n  time: {allowed_tools: [get_time]}",
  "a list of rules":
    '[{"name": "extraction", "allowedTools": ["web_extract", "web_search"]},\n{"intent": "time", "tools": ["get_time"]}]',
  "a Markdown table": TABLE,
  "a table in a document": `# Notes\n\n| A | B |\n|-|-|\n| 1 | 2 |\n\n${TABLE}\n\nMore, and | more.`,
  CSV: 'Intent,Tools\nextraction,"web_extract, web_search"\ntime,get_time',
};

function pairs(input) {
  const read = readIntentMapping(input);
  return read.ok ? read.intents.map(({ name, tools }) => [name, tools]) : read.error;
}

test.each(Object.entries(FORMS))("reads %s, however it was saved", (_, text) => {
  expect(pairs(text)).toEqual(EXPECTED);
  expect(pairs(`\ufeff${text.replaceAll("\n", "\r\n")}\r\n`)).toEqual(EXPECTED);
  expect(pairs(`\`\`\`\n${text}\n\`\`\``)).toEqual(EXPECTED);
  expect(pairs(Buffer.from(`\ufeff${text}`, "utf16le"))).toEqual(EXPECTED);
});

test("keeps the order written, and names that objects inherit or that fields have", () => {
  expect(pairs('{\n"b": [],\n"2": null,\n"__proto__": ["x"],\n"tools": ["y"],\n"rules": ["z"]}')).toEqual([
    ["b", []],
    ["2", []],
    ["__proto__", ["x"]],
    ["tools", ["y"]],
    ["rules", ["z"]],
  ]);
});

test("keeps keywords, patterns and the choice to retry, and says what it ignores", () => {
  const read = readIntentMapping(
    "a:\n  tools: [x]\n  keywords: p, q\n  patterns: 'r{1,2}'\n  on_violation: Retry\n  note: hi",
  );
  expect(read).toEqual({
    ok: true,
    intents: [
      { name: "a", tools: ["x"], keywords: ["p", "q"], patterns: ["r{1,2}"], onViolation: "retry", line: 1 },
    ],
    warnings: ["Line 1: Ignored the key 'note'."],
  });
});

test("joins the rows of one intent", () => {
  expect(readIntentMapping("intent,tool\na,x\na,y")).toMatchObject({
    intents: [{ name: "a", tools: ["x", "y"] }],
    warnings: ["Line 3: 'a' is also on line 2. The two were joined."],
  });
});

test("picks the mapping out of source code", () => {
  expect(readIntentMapping("WORDS = {'a': ['hi']}\nINTENT_TOOLS = {'a': ['x']}")).toMatchObject({
    intents: [{ name: "a", tools: ["x"] }],
    warnings: ["Line 1: Ignored WORDS."],
  });
});

test.each([
  ['{\n"a": ["x"]\n"b": []}', /^Line 3: Expected ','/],
  ['{\n"a": ["x"],\n"b": [1]}', /^Line 3: The tools of 'b' must be a list of strings, not \[1\]/],
  ["a: [x]\nb:\n  colour: red", /^Line 2: 'b' has no list of tools/],
  ["a:\n  tools: [x]\n  patterns: ['(']", /^Line 1: Invalid pattern/],
  ["a:\n  tools: [x]\n  onViolation: skip", /either abort or retry/],
  ["| Intent | Tools |\n|-|-|\n| a | x |\n| | y |", /^Line 4: This intent has no name/],
  ["just some words", /^Line 1: Expected a mapping of intents to tools/],
  ["{}", /no intent in this/],
  [Array.from({ length: 1001 }, (_, index) => `i${index}: []`).join("\n"), /^Line 1001: At most 1,000 rules/],
])("says what is wrong, and where (%#)", (text, error) => {
  expect(pairs(text)).toMatch(error);
});

test.each([
  '[{ "name": "review", "examples": ["Look, then tell me", "Any bugs?"], "allowedTools": ["read"] }]',
  "| Intent | Tools | Examples |\n|---|---|---|\n| review | read | Look, then tell me<br>Any bugs? |",
  'intent,tools,example\nreview,read,"Look, then tell me"\nreview,read,Any bugs?',
])("examples are read whole, commas and all: %#", (text) => {
  expect(readIntentMapping(text).intents).toMatchObject([
    { name: "review", tools: ["read"], examples: ["Look, then tell me", "Any bugs?"] },
  ]);
});

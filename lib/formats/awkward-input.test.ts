import { describe, expect, test } from "vitest";
import { readRuns } from "../server/runs/read-upload.ts";
import { readCases } from "./cases/read.ts";
import { readIntentMapping } from "./intent-mapping.ts";
import { readImport } from "./read-import.ts";

const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const json = JSON.stringify;
const openApi = (paths) => json({ openapi: "3.0.0", paths });
const replyOf = (read) => read.transcripts[0].messages.find(({ role }) => role === "assistant");

describe("an object with a member named toString, where text belongs,", () => {
  const odd = { toString: 1 };

  test("is shown as JSON in a catalog's error", () => {
    expect(readImport(json({ error: { message: odd } })).error).toContain(json(odd));
  });

  test("costs a catalog only that tool", () => {
    const read = readImport(json([{ name: odd }, { name: "a", parameters: { type: [odd] } }]));
    expect([read.skipped[0].reason, read.tools[0].name]).toEqual(["Its name is not text.", "a"]);
  });

  test("does not stop an OpenAPI document", () => {
    const parameters = [{ name: odd, in: odd }];
    const get = { operationId: "a", summary: odd, tags: [odd], parameters };
    expect(readImport(openApi({ "/a": { get } })).tools).toMatchObject([{ name: "a" }]);
  });

  test("is no origin of a case", () => {
    expect(readCases(json([{ called: "a", origin: odd, labelledBy: odd }])).cases).toMatchObject([
      { origin: "file" },
    ]);
  });

  test("is kept as JSON in a transcript", () => {
    const messages = [
      { role: "assistant", content: [{ type: "text", text: odd }] },
      { role: "tool", content: [{ type: odd }] },
    ];
    expect(replyOf(readRuns(json(messages))).text).toBe(json(odd));
  });

  test("is refused in an intent mapping", () => {
    expect(readIntentMapping(json({ a: { tools: [], onViolation: odd } })).error).toContain("abort or retry");
  });
});

test("a byte order mark is dropped after a line break, but not after a line separator in a value", () => {
  const { cases } = readCases('{"called": "a"}\n\ufeff{"called": "\u2028\ufeff"}');
  expect(cases.map(({ called }) => called)).toEqual(["a", "\u2028\ufeff"]);
});

test("an OpenAPI parameter's place is read in any case, and an unknown one is reported", () => {
  const parameters = [
    { name: "a", in: "Path" },
    { name: "b", in: "url" },
  ];
  const { tools, warnings } = readImport(openApi({ "/{a}": { get: { parameters } } }));
  expect([tools[0].parameters.required, warnings]).toEqual([["a"], [expect.stringContaining("in 'url'")]]);
});

describe("the stack does not overflow on", () => {
  test("deeply nested YAML blocks", () => {
    expect(readImport(`${"- ".repeat(20_000)}a\n- b`).error).toContain("nested more than 64 levels");
  });

  test("very many warnings", () => {
    const read = readImport(`${"a = []\nb\n".repeat(150_000)}tools = ["a"]`);
    expect(read.warnings.at(-1)).toBe("And 149800 more warnings.");
  });

  test("a very long code fence", () => {
    const fence = "`".repeat(100_000);
    expect(readImport(`${fence}\n["a"]\n${fence}`).tools).toEqual([{ name: "a" }]);
  });
});

// Each of these would take minutes if time grew with the square of the input.
describe("time grows no faster than", () => {
  const gap = " ".repeat(500_000);

  test("the spaces inside a label", () => {
    expect(readCases(`called,expected\na,b${gap}c`).error).toContain("expected[0]");
  });

  test("the spaces inside an alias", () => {
    expect(readImport(`name,aliases\na,b${gap}c`).error).toContain("aliases[0]");
  });

  test("a line that only starts like a code fence", () => {
    for (const start of ["```", "~".repeat(10_000)])
      expect(readImport(`${start}${"a".repeat(300_000)}\``).ok).toBe(false);
  });

  test("the keys of a YAML mapping whose lines are wanted", () => {
    expect(readIntentMapping(many(40_000, (n) => `a${n}: b`).join("\n"))).toMatchObject({
      ok: false,
      line: 1001,
    });
  });

  test("the aliases in YAML", () => {
    const { cases } = readCases(`- &a {called: a}\n${"- *a\n".repeat(60_000)}`);
    expect(cases).toHaveLength(60_001);
  });

  test("the rows of one intent", () => {
    const { intents } = readIntentMapping(`intent,tool\n${many(50_000, (n) => `a,t${n}`).join("\n")}`);
    expect(intents[0].tools).toHaveLength(50_000);
  });

  test("the lines above Markdown tables", () => {
    const { intents } = readIntentMapping(
      "\n".repeat(2_000_000) + many(1000, (n) => `|intent|tools|\n|-|-|\n|a${n}|b|\n`).join("\n"),
    );
    expect(intents[1].line).toBe(2_000_007);
  });

  test("the paths that give one name", () => {
    const paths = many(19_000, (n) => [
      `/a${n.toString(2).replaceAll("0", "-").replaceAll("1", ".")}`,
      { get: {} },
    ]);
    expect(readImport(openApi(Object.fromEntries(paths))).tools.at(-1).name).toBe("get_a_19000");
  });

  test("the replies in a log", () => {
    expect(readRuns('{"output":[{"role":"assistant","content":"a"}]}\n'.repeat(30_000)).error).toContain(
      "5,000 messages",
    );
  });

  test("the text parts of one message", () => {
    const content = Array(100_000).fill("Some words");
    expect(replyOf(readRuns(json([{ role: "assistant", content }]))).text).toBe(content.join("\n\n"));
  });

  test("the results that answer no call", () => {
    const calls = { role: "assistant", tool_calls: Array(5000).fill({ id: "a" }) };
    const results = { role: "user", content: Array(100_000).fill({ type: "tool_result", tool_use_id: "b" }) };
    expect(readRuns(json([calls, results])).error).toContain("5,000 results");
  });
});

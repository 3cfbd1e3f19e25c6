import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { isLogFileName } from "./file-names.ts";
import { NoteTaker } from "./notes.ts";
import { readLog } from "./read-log.ts";
import { chat, csv, definition, jsonLines, outline, readAll, says, user } from "./testing/logs.ts";
import { timeOf } from "./time.ts";

const CITIES = ["Oslo", "Tromsø", "東京 {[🌧"];
const bodies = CITIES.map((city) => ({
  model: "m",
  created: 1_700_000_000,
  tools: [definition("weather")],
  messages: chat(city),
}));
const lines = jsonLines(bodies);
const [first, second, third] = lines.split("\n");
const pretty = (value) => JSON.stringify(value, null, 2);

describe("a log is read", () => {
  test.each([
    ["as JSON Lines", lines],
    ["without a last line end", lines.trim()],
    ["with a byte-order mark, CRLF and empty lines", `\ufeff${lines.replaceAll("\n", "\r\n\r\n")}`],
    ["in UTF-16", Buffer.from(`\ufeff${lines}`, "utf16le")],
    ["in big-endian UTF-16", Buffer.from(`\ufeff${lines}`, "utf16le").swap16()],
    ["gzipped", gzipSync(lines)],
    [
      "as gzip files joined together",
      Buffer.concat([gzipSync(`${first}\n`), gzipSync(`${second}\n${third}`)]),
    ],
    ["as a list", JSON.stringify(bodies)],
    ["as a pretty-printed list", pretty(bodies)],
    ["as a list with an item on each line", `[\n${first},\n${second},\n${third}\n]\n`],
    ["under `data`", pretty({ page: 1, data: bodies, meta: { total: 3 } })],
    ["under `data`, on one line", `${JSON.stringify({ data: bodies })}\n`],
    ["under a key of its own", pretty({ exported: bodies })],
    ["as pretty-printed objects", bodies.map(pretty).join("\n")],
    ["as objects with nothing between", first + second + third],
    ["as quoted JSON", jsonLines([first, second, third])],
    ["after a logger's prefix", lines.replace(/^\{/gm, "[2026-01-01 10:00] INFO {")],
    ["as CSV", csv(bodies)],
    [
      "as CSV with a title, semicolons and empty rows",
      `Export\n\n${csv(bodies, ";").replaceAll("\n", "\r\n;;;\r\n")}`,
    ],
    [
      "as TSV with cells of many lines",
      csv(
        bodies.map((body) => ({ "Request Body": pretty(body), Status: 200 })),
        "\t",
      ),
    ],
  ])("%s", async (_how, file) => {
    for (const chunkSize of [7, 65_536]) {
      const read = await readAll(file, chunkSize);
      expect(read).toMatchObject({ outlines: CITIES.map(outline), skipped: [], warnings: [] });
      expect(read.conversations[2]).toMatchObject({
        model: "m",
        at: 1_700_000_000_000,
        tools: [{ name: "weather" }],
      });
      expect(read.conversations[2].tools).toBe(read.conversations[0].tools);
    }
  });

  test("from lists of bare messages, each a conversation", async () => {
    for (const file of [
      jsonLines(CITIES.map((city) => chat(city))),
      CITIES.map((city) => pretty(chat(city))).join("\n"),
    ])
      expect((await readAll(file)).outlines).toEqual(CITIES.map(outline));
  });

  test("from a line of several megabytes, with characters and escapes across its pieces", async () => {
    const text = 'é"\\🌧'.repeat(400_000);
    const { conversations } = await readAll(
      JSON.stringify([{ messages: [user(text), says("a")] }, bodies[0]]),
    );
    expect([conversations[0].messages[0].text === text, conversations.length]).toEqual([true, 2]);
  });

  test("with every digit of a long integer", async () => {
    const call = '{"type":"tool_use","id":"a","name":"get","input":{"id":12345678901234567891}}';
    const { outlines } = await readAll(`{"messages":[{"role":"assistant","content":[${call}]}]}\n`);
    expect(outlines).toEqual(['get({"id":12345678901234567891})']);
  });

  test("while it still arrives, once it is larger than the window", async () => {
    let sent = 0;
    async function* endless() {
      for (;;)
        yield Buffer.from(
          jsonLines([{ messages: [user(`${sent++}`), { role: "tool", content: "x".repeat(1e6) }] }]),
        );
    }
    for await (const batch of readLog(endless(), new NoteTaker())) {
      expect(batch[0].messages[0].text).toBe("0");
      break;
    }
    expect(sent).toBeLessThan(30);
  });
});

describe("reading goes on", () => {
  const NOT_JSON = "2: It is not valid JSON.";
  const outer = [outline(CITIES[0]), outline(CITIES[2])];

  test("after a line that is cut off anywhere", async () => {
    for (let end = 1; end < second.length; end += 3) {
      const read = await readAll(`${first}\n${second.slice(0, end)}\n${third}\n`);
      expect(read, second.slice(0, end)).toMatchObject({ outlines: outer, skipped: [NOT_JSON] });
    }
  });

  test.each([
    ["text", "Traceback (most recent call last):", NOT_JSON],
    ["another record", '{"level":"info"}', "2: It holds no messages."],
    ["deep nesting", `{"data":${"[".repeat(1e5)}${"]".repeat(1e5)}}`, "2: It is nested too deeply."],
    ["a line past the limit", `{"messages":["${"x".repeat(23e6)}"]}`, expect.stringMatching(/^2: .*20 MB/)],
  ])("after %s", async (_what, line, reason) => {
    expect(await readAll(`${first}\n${line}\n${third}\n`)).toMatchObject({
      outlines: outer,
      skipped: [reason],
    });
  });

  test("after a line that is not UTF-8", async () => {
    const file = Buffer.concat([
      Buffer.from(`${first}\n`),
      Buffer.from(second, "latin1"),
      Buffer.from(`\n${third}`),
    ]);
    expect(await readAll(file)).toMatchObject({
      outlines: outer,
      skipped: [expect.stringMatching(/^2: .*UTF-8/)],
    });
  });

  test("after a broken item of a pretty-printed list", async () => {
    const file = pretty(bodies).replace('"Tromsø?"', '"Tromsø?');
    const line = pretty([bodies[0]]).split("\n").length;
    expect(await readAll(file)).toMatchObject({
      outlines: outer,
      skipped: [`${line}: It is not valid JSON.`],
    });
  });

  test("after a row that is cut off", async () => {
    const rows = csv(bodies).split("\n");
    const read = await readAll(rows.with(2, rows[2].slice(0, -30)).join("\n"));
    expect(read).toMatchObject({ outlines: outer, skipped: [expect.stringMatching(/^3: A quoted cell/)] });
  });

  test.each([
    [lines.slice(0, -20), 3],
    [JSON.stringify({ data: bodies }).slice(0, -20), 1],
    [csv(bodies).slice(0, -20), 4],
  ])("up to where a file is cut off (%#)", async (file, line) => {
    const skipped = [`${line}: The file ends in the middle of it.`];
    expect(await readAll(file)).toMatchObject({ outlines: CITIES.slice(0, 2).map(outline), skipped });
  });

  test.each([
    ["cut off", (packed, at) => packed.subarray(0, at)],
    ["damaged", (packed, at) => packed.fill(255, at)],
  ])("up to where gzip is %s", async (_how, spoil) => {
    const packed = gzipSync(jsonLines(Array.from({ length: 500 }, (_, n) => ({ messages: chat(`${n}`) }))));
    const { conversations, warnings } = await readAll(spoil(packed, Math.floor(packed.length * 0.9)));
    expect(conversations.length).toBeGreaterThan(350);
    expect(warnings).toEqual([expect.stringContaining("cut off")]);
  });
});

test.each([
  [" \n", "empty"],
  ["PAR1\u0015\u0004", "Parquet"],
  ["PK\u0003\u0004", "zip"],
  [gzipSync(lines).subarray(0, 12), "gzip file is cut off"],
  [Buffer.from(lines, "utf16le"), "byte-order mark"],
  [pretty({ format: "toolgate-workspace", tools: [] }), "workspace file"],
  [pretty({ events: [{ type: "run-started" }], format: "toolgate-run" }), "run file"],
  [pretty({ tools: [definition("weather")] }), "No conversation was found"],
  ["name,price\nTea,2\n", "Line 1: It is not valid JSON"],
])("a file that is no log is refused with the cause (%#)", async (file, cause) => {
  await expect(readAll(file)).rejects.toMatchObject({
    name: "FormatError",
    message: expect.stringContaining(cause),
  });
});

test("times are read in any unit, and as UTC without a zone", async () => {
  const at = Date.UTC(2026, 0, 2, 3, 4, 5);
  const spellings = [
    at / 1000,
    at,
    `${at}000000`,
    "2026-01-02 03:04:05.000000",
    "2026-01-02T05:04:05+0200",
    "2026/01/02 03:04:05",
    "2 Jan 2026 03:04:05",
  ];
  expect(spellings.map(timeOf)).toEqual(spellings.map(() => at));
  const { conversations, warnings } = await readAll(
    jsonLines([{ timestamp: "01/02/2026", messages: chat("Oslo") }]),
  );
  expect([conversations[0].at, warnings]).toEqual([
    undefined,
    [expect.stringContaining("'n/n/n' were left out")],
  ]);
});

test("a folder's logs are known by their names", () => {
  const logs = ["a/b.jsonl", "B.CSV", "c.json.gz", "d.log.1"];
  expect([...logs, "a/.hidden.json", "notes.md", "agent-1.meta.json"].filter(isLogFileName)).toEqual(logs);
});

test.each([
  ["a list", (messages) => JSON.stringify(messages)],
  ["JSON text", (messages) => JSON.stringify(JSON.stringify({ messages }))],
])("with %s on each line, a line that is cut off anywhere costs no other", async (_form, write) => {
  const [first, cut, ...rest] = ["Oslo", "Bonn", "Rome", "Lima"].map((city) => write(chat(city)));
  for (let at = 1; at < cut.length; at += 3) {
    const { outlines, skipped } = await readAll([first, cut.slice(0, at), ...rest, ""].join("\n"));
    expect(outlines.filter((each) => !each.includes("Bonn"))).toEqual(["Oslo", "Rome", "Lima"].map(outline));
    expect(skipped).toHaveLength(1);
  }
});

test("a last list without a line end is a conversation of its own", async () => {
  const { outlines } = await readAll(jsonLines([chat("Oslo"), chat("Rome")]).trimEnd());
  expect(outlines).toEqual(["Oslo", "Rome"].map(outline));
});

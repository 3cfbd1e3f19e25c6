import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { exportWorkspace } from "../../formats/workspace-file.ts";
import { insightsSchema } from "../../insights/schema.ts";
import { LIGHT_TOOLS, logOf, talk } from "../../insights/testing/logs.ts";
import { createValidator } from "../../validator/index.ts";
import { fileOf, printed, startBin } from "../testing/run.ts";
import { report } from "./report.ts";

const times = (count, make) => Array.from({ length: count }, make);
const light = (args, result, model) => () =>
  talk([["turn_on", { room: "Hall", ...args }, result]], { model });
const day = () =>
  logOf(
    ...times(60, light({}, "Done", "large")),
    ...times(18, light({}, "Done", "small")),
    ...times(12, light({ shade: "plaid" }, "Error: bad request", "small")),
  );
const LOG = day();

const run = (paths, options = {}) => printed(() => report([paths].flat(), options));
const beside = (path, name) => join(dirname(path), name);

test("the first lines name the model, the tool, the parameter and the top problem", async () => {
  const { stdout, status } = await run(fileOf(gzipSync(LOG)));
  expect(stdout.split("\n").slice(0, 12)).toEqual([
    "12 of 90 calls failed (13%), in 90 conversations.",
    "The gates reject no call. 12 failed calls pass them.",
    "",
    "  small fails most: 12 of its 30 calls (40%), against 0% of the other models' 60.",
    "  turn_on has 12 of the 12 failures, which is 13% of its 90 calls.",
    "  shade is a leading cause: 12 of the 12 calls with it failed (100%), against 13% of all calls.",
    "",
    "Top problems",
    "  1. 12 calls of turn_on: Error: bad request",
    '     small sent {"room":"Hall","shade":"plaid"}',
    "     100% of these calls pass shade, and 0% of the other calls of turn_on do.",
    "     The model recovered after 0 of 12, and sent the same call again after 0.",
  ]);
  expect(status).toBe(1);
});

test("the exit code is 0 only if no call failed or is rejected", async () => {
  const outcomeOf = (...steps) => run(fileOf(logOf(talk(steps))));
  expect(await outcomeOf(["turn_on", { room: "Hall" }, "Done"])).toMatchObject({ status: 0, stderr: "" });
  expect(await outcomeOf()).toMatchObject({ status: 0, stdout: "No tool is called in 1 conversation.\n" });
  const rejected = await outcomeOf(["turn_onn", { room: "Hall" }, "Done"]);
  expect(rejected.status).toBe(1);
  expect(rejected.stdout).toContain("The gates reject 1 call that worked");
  expect(rejected.stdout).toContain("small, the only model, is rejected in 1 of its 1 call");
});

test("--json counts a repeated file once, and gives skipped lines and files that are no logs", async () => {
  const path = fileOf(`{"cut\n${LOG}`);
  const other = fileOf({ name: "package" });
  const fields = (await run([path, fileOf(LOG), other], { json: true })).json();
  expect(insightsSchema.parse(fields)).toMatchObject({ conversations: 90, calls: 90, failed: 12, caught: 0 });
  expect(fields).toMatchObject({ ok: false, skipped: 1, skippedLines: [{ file: path, line: 1 }] });
  expect(fields.warnings).toEqual([
    expect.stringContaining("Skipped line 1"),
    expect.stringContaining(other),
  ]);
  await expect(run(other)).rejects.toMatchObject({ code: "invalid-input" });
});

test("--calls prints each call with the library's verdict, and nothing else", async () => {
  const ids = ["first", "second"];
  const body = talk(
    [
      ["turn_onn", { room: "Hall" }, "Error: no tool"],
      ["turn_on", { room: "Hall" }],
    ],
    { idOf: () => ids.shift() },
  );
  const { stdout, stderr } = await run(fileOf(`oops\n${logOf(body)}`), { calls: true, json: true });
  const verdictOf = (name) =>
    createValidator({ tools: LIGHT_TOOLS }).check(
      { name, arguments: { room: "Hall" } },
      { messages: body.messages.slice(0, 2) },
    );
  expect(
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { id: "first", model: "small", tool: "turn_onn", result: "error", verdict: verdictOf("turn_onn") },
    { id: "second", model: "small", tool: "turn_on", result: "none", verdict: verdictOf("turn_on") },
  ]);
  expect(stderr).toContain("Skipped line 1");
});

test("--calls ends with the logs' exit code when its reader leaves early", { timeout: 60_000 }, async () => {
  const child = startBin(["report", "-", "--calls"]);
  child.stdin.end(logOf(...times(3_000, light({}, "Done")), light({}, "Error: no power")()));
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [1, null]]);
});

test("--propose writes a workspace that stops another day's failures, and adds nothing to it twice", async () => {
  const path = fileOf(LOG);
  const workspace = beside(path, "workspace.json");
  expect((await run(path, { propose: workspace })).stdout).toContain(
    '1. Reject turn_on when shade is "plaid"',
  );
  const written = readFileSync(workspace, "utf8");
  expect(JSON.parse(written).workspace.tools).toEqual(LIGHT_TOOLS);
  const next = (await run(fileOf(day()), { workspace, propose: workspace, json: true })).json();
  expect(next).toMatchObject({ caught: 12, blocked: 0, proposals: [] });
  expect(readFileSync(workspace, "utf8")).toBe(written);
});

test("--propose keeps all of a given workspace", async () => {
  const given = { name: "Home", tools: [], instructions: "Be brief.", policy: { maxRetries: 7 } };
  const workspace = fileOf(exportWorkspace(given));
  await run(fileOf(LOG), { workspace, propose: beside(workspace, "new.json") });
  const written = JSON.parse(readFileSync(beside(workspace, "new.json"), "utf8")).workspace;
  expect(written).toMatchObject({ ...given, rules: [{ tools: ["turn_on"] }] });
});

test("--propose enforces no schema on which the log's conversations differ", async () => {
  const withRooms = (rooms) =>
    talk([["turn_on", { room: rooms[0] }, "Done"]], {
      tools: [{ name: "turn_on", parameters: { properties: { room: { enum: rooms } } } }],
    });
  const path = fileOf(logOf(withRooms(["Hall"]), withRooms(["Loft"])));
  const workspace = beside(path, "workspace.json");
  expect((await run(path, { propose: workspace })).stdout).toContain("support no change");
  expect((await run(path, { workspace })).status).toBe(0);
});

test("a log's text stays text, in the terminal and in the HTML file", async () => {
  const nasty = "<script>alert(1)</script>\u001b[2J";
  const path = fileOf(
    logOf(
      talk(
        [
          [nasty, { [nasty]: nasty }, `Error: ${nasty}`],
          ["turn_on", { room: nasty }, `Error: ${nasty}!`],
        ],
        { model: nasty },
      ),
    ) + LOG,
  );
  const html = beside(path, "report.html");
  const { stdout } = await run(path, { html, propose: beside(path, "workspace.json") });
  const page = readFileSync(html, "utf8");
  expect(stdout).not.toContain("\u001b");
  expect(page).toContain("&#60;script&#62;");
  expect(page).toContain('href="#proposal-1"');
  expect(page).not.toMatch(/<script|src=|https?:/);
});

test("no output takes the place of an input, and one that cannot be written is refused", async () => {
  const path = fileOf(LOG);
  const tools = fileOf(LIGHT_TOOLS);
  const next = beside(path, "next.jsonl");
  writeFileSync(next, LOG);
  for (const [options, message] of [
    [{ html: path }, "would be overwritten"],
    [{ workspace: tools, propose: tools }, "would be overwritten"],
    [{ html: beside(path, "out"), propose: beside(path, "out") }, "would be overwritten"],
    [{ html: next }, "no name for the output"],
    [{ html: dirname(path) }, "This is a folder"],
    [{ propose: beside(path, "absent/new.json") }, "Its folder does not exist"],
  ])
    await expect(run(path, options)).rejects.toThrow(message);
  expect([path, next].map((each) => readFileSync(each, "utf8"))).toEqual([LOG, LOG]);
});

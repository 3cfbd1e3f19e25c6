import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";

const MAIN = fileURLToPath(new URL("main.ts", import.meta.url));

function runOn(files) {
  const data = mkdtempSync(join(tmpdir(), "toolgate-test-"));
  onTestFinished(() => rmSync(data, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(data, path)), { recursive: true });
    writeFileSync(join(data, path), JSON.stringify(content));
  }
  return spawnSync(process.execPath, ["--import", "tsx", MAIN, "--data", data], { encoding: "utf8" });
}

test("without the data, it says so and fails", () => {
  expect(runOn({})).toMatchObject({ status: 2, stderr: expect.stringContaining("Nothing was checked") });
});

test("each disagreement is named, and fails the command", () => {
  const tools = [{ name: "a", parameters: { required: ["b"] } }];
  const { status, stdout, stderr } = runOn({
    "bfcl/calls.jsonl": { id: "mislabelled", tools, call: { name: "a" }, valid: true },
    "mcp/server.json": { tools: [{ name: "broken", inputSchema: { type: "dict" } }] },
    "openapi/api.json": {
      openapi: "3.1.0",
      paths: { "/a": { get: { operationId: "a" }, put: { operationId: "a" } } },
    },
    "json-schema-suite/draft7/boolean.json": [{ schema: true, tests: [{ data: 1, valid: true }] }],
    "json-schema-suite/draft2020-12/boolean.json": [],
    "logs/other.json": [],
    "more-faults.jsonl": {
      id: "only-prose",
      tools,
      reply: "Hello.",
      expect: { ok: true, call: { name: "a" } },
    },
  });
  expect(status).toBe(1);
  expect(stdout).toContain("1 of 1 (100%) pass: draft7");
  expect(stderr).toMatch(/DISAGREES mislabelled.*DISAGREES server.json, broken/s);
  expect(stderr).toMatch(/DISAGREES it could not be run: .*tau-airline/);
  expect(stderr).toContain("DISAGREES only-prose, streamed: ");
  expect(stderr).toContain("DISAGREES api.json: 1 of 2 (50%) imported");
});

import { expect, test } from "vitest";
import { ok, outcome, respond, useApp } from "../testing/app.ts";
import { ThreadPool } from "./pool.ts";

useApp();

const bytes = (text) => new TextEncoder().encode(text);
const PING = bytes("- name: ping");
const toolsIn = async (job) => JSON.parse(await job).tools;

test("a file that needs too much memory is refused, and the next is read", async () => {
  const pool = new ThreadPool({ threads: 1, heapMb: 96 });
  const [heavy, next] = [bytes(`a: [${"1,".repeat(3e6)}1]`), PING].map((file) =>
    pool.run("previewCatalog", file),
  );
  await expect(heavy).rejects.toMatchObject({
    code: "too-large",
    message: expect.stringMatching(/more memory/),
  });
  expect(await toolsIn(next)).toEqual([{ name: "ping" }]);
});

test("a job that takes too long is refused", async () => {
  await expect(new ThreadPool({ jobMs: 1 }).run("previewCatalog", PING)).rejects.toThrow(
    /takes over .* seconds/,
  );
});

test("jobs wait for a thread, but not without limit", async () => {
  const pool = new ThreadPool({ threads: 1, waiting: 1 });
  const [first, second, third] = ["a", "b", "c"].map((name) =>
    pool.run("previewCatalog", bytes(`- name: ${name}`)),
  );
  await expect(third).rejects.toMatchObject({ code: "busy" });
  expect([await toolsIn(first), await toolsIn(second)]).toEqual([[{ name: "a" }], [{ name: "b" }]]);
  expect(await toolsIn(pool.run("previewCatalog", PING))).toEqual([{ name: "ping" }]);
});

const TOOLS = Array.from({ length: 1000 }, (_, at) => ({
  name: `tool_${at}`,
  parameters: { type: "object" },
}));

test.each([
  ["/api/imports/preview", JSON.stringify(TOOLS)],
  [
    "/api/run-imports/preview?workspaceId=assistant",
    [
      { role: "user", content: "Hi" },
      { role: "assistant", content: "Hello" },
    ],
  ],
  ["/api/workspaces", { name: "Large", tools: TOOLS }],
])("the event loop turns while %s works", async (path, body) => {
  await ok("GET", "/api/health");
  let hasTurned = false;
  setImmediate(() => {
    hasTurned = true;
  });
  await ok("POST", path, body);
  expect(hasTurned).toBe(true);
});

test("one unusable schema among many is still refused", async () => {
  const tools = [...TOOLS, { name: "bad", parameters: { type: "object", minProperties: "few" } }];
  expect(await outcome("POST", "/api/workspaces", { name: "Large", tools })).toBe("400 invalid-request");
});

test("a long integer comes back from a thread with all its digits", async () => {
  const file = '{"name":"a","parameters":{"properties":{"id":{"const":1234567890123456789}}}}';
  expect(await (await respond("POST", "/api/imports/preview", file)).text()).toContain(file);
});

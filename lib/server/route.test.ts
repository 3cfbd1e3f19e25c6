import { describe, expect, test, vi } from "vitest";
import { LIMITS } from "../base/limits.ts";
import { createValidator } from "../validator/index.ts";
import { INTENTS, TOOLS } from "../validator/testing/fixtures.ts";
import { sharedServices } from "./open-services.ts";
import { ok, outcome, respond, useApp } from "./testing/app.ts";

useApp();

const nested = (depth) => `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;

test("the server says when it is ready", async () => {
  expect(await ok("GET", "/api/health")).toEqual({
    status: "ok",
    recording: { waiting: 0, lost: 0, unreadable: 0 },
  });
});

test.each([
  [{ name: "read_file", arguments: "{'path': 1}" }],
  [{ name: "git_staus" }],
  [{ name: "calculate" }, { objective: "Extract it" }],
  [{ name: "git_commit", arguments: { message: "m" } }, { succeeded: ["git_add"] }],
])("validating %j gives the library's verdict", async (call, context) => {
  const config = { tools: TOOLS, intents: INTENTS, policy: { maxSuggestions: 1 } };
  expect(await ok("POST", "/api/validate", { ...config, call, context })).toEqual(
    createValidator(config).check(call, context),
  );
});

describe("errors", () => {
  test("name the place of the problem", async () => {
    const response = await respond("POST", "/api/validate", { tools: [{ name: 1 }], call: { name: "a" } });
    expect([response.status, await response.json()]).toEqual([
      400,
      { error: { code: "invalid-request", message: expect.stringContaining("tools[0].name") } },
    ]);
  });

  test.each([
    ["400 invalid-json", "POST", "/api/validate", "{"],
    ["400 invalid-request", "POST", "/api/validate", "null"],
    ["400 invalid-request", "POST", "/api/runs", ""],
    ["404 not-found", "GET", "/api/no/such/route"],
    ["404 not-found", "GET", "/api/runs/a%00b"],
    ["404 not-found", "GET", "/api/conversations/absent"],
  ])("%s: %s %s %s", async (expected, ...request) => {
    expect(await outcome(...request)).toBe(expected);
  });

  test("that are the server's own are logged, and not shown", async () => {
    const log = vi.spyOn(console, "error").mockImplementation(() => {});
    await (await sharedServices()).db.schema.alterTable("workspaces").renameTo("gone").execute();
    const response = await respond("GET", "/api/health");
    expect(response.status).toBe(500);
    expect(await response.text()).not.toContain("workspaces");
    expect(log).toHaveBeenCalledOnce();
  });
});

describe("limits", () => {
  test("a body past 20 MB is refused, by its header or else as it arrives", async () => {
    const endless = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(1 << 20)) });
    const declared = { "content-length": String(LIMITS.requestBytes + 1) };
    expect(await outcome("POST", "/api/validate", endless)).toBe("413 too-large");
    expect(await outcome("POST", "/api/validate", "{}", declared)).toBe("413 too-large");
  });

  test("the largest catalog is taken, and one tool more is not", async () => {
    const tools = Array.from({ length: LIMITS.tools + 1 }, (_, n) => ({
      name: `tool_${n}`,
      parameters: { type: "object" },
    }));
    expect(await outcome("POST", "/api/workspaces", { name: "Big", tools })).toBe("400 invalid-request");
    expect(await outcome("POST", "/api/workspaces", { name: "Big", tools: tools.slice(1) })).toBe("201");
  });

  test.each([nested(50_000), `{"a": "${"x".repeat(LIMITS.argumentBytes)}"}`])(
    "arguments past a limit get a verdict (%#)",
    async (args) => {
      const body = `{"tools": [{"name": "a"}], "call": {"name": "a", "arguments": ${args}}}`;
      expect((await ok("POST", "/api/validate", body)).code).toBe("oversized-arguments");
    },
  );

  test.each([nested(50_000), `[1e999, ${nested(50_000)}]`])(
    "what cannot be stored is refused (%#)",
    async (result) => {
      const tool = `{"name": "a", "behavior": {"type": "mock", "responses": [{"result": ${result}}]}}`;
      expect(await outcome("POST", "/api/workspaces", `{"name": "Deep", "tools": [${tool}]}`)).toBe(
        "400 invalid-request",
      );
    },
  );
});

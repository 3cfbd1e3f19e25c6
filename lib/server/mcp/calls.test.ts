import { readFileSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { parseExact, stringifyExact } from "../../base/json/exact.ts";
import { scriptedEntry } from "../../tools/mcp/testing/servers.ts";
import { restart, useApp } from "../testing/app.ts";
import { eventsOf, run } from "../testing/runs.ts";
import { configure, inDataDir, openWorkspace, scripted } from "./testing/workspace.ts";

useApp();

async function overStdio(env, fields) {
  const log = inDataDir("calls.log");
  configure({ s: scriptedEntry({ CALL_LOG: log, ...env }) });
  const workspace = await openWorkspace(fields);
  await workspace.connect();
  const child = async () => JSON.parse((await workspace.call("process")).result);
  return { ...workspace, child, calls: () => readFileSync(log, "utf8").trim().split("\n") };
}

async function overHttp(script, fields) {
  const server = await scripted(script);
  const workspace = await openWorkspace(fields);
  await workspace.connect({ url: server.url });
  return { ...workspace, server, calls: server.calls };
}

describe.each([
  ["stdio", (fields) => overStdio({}, fields)],
  ["stdio, in the 2026-07-28 protocol", (fields) => overStdio({ MODERN: "1" }, fields)],
  ["HTTP with JSON replies", (fields) => overHttp({}, fields)],
  ["HTTP with streamed replies", (fields) => overHttp({ stream: true }, fields)],
  ["HTTP, in the 2026-07-28 protocol", (fields) => overHttp({ modern: true, stream: true }, fields)],
])("over %s", (_, connect) => {
  it("fails a call during which the server dies, never repeats it, and reconnects", async () => {
    const workspace = await connect();
    expect((await workspace.call("die")).error).toMatch(/process ended.*out of luck|dropped the connection/);
    expect(await workspace.state()).toBe("failed");
    expect((await workspace.call("echo", { say: "hi" })).result).toBe("hi");
    expect(workspace.calls()).toEqual(["die", "echo"]);
  });

  it("changes no digit of a long number, on the way there or back", async () => {
    const workspace = await connect();
    const sent = '{"long":1234567890123456789}';
    const args = parseExact(`{"result":{"content":[],"structuredContent":${sent}}}`);
    expect(stringifyExact((await workspace.call("reply", args)).result)).toBe(sent);
  });

  it("feeds back a time-out, and goes on", async () => {
    const workspace = await connect({ policy: { toolTimeoutMs: 500 } });
    await workspace.edit({ type: "update-tools", names: ["hang"], needsApproval: false });
    const failures = eventsOf(await run({ workspaceId: workspace.id, prompt: "Use hang" }), "tool-failed");
    expect(failures[0]).toMatchObject({ name: "hang", timedOut: true, mocked: false });
    expect((await workspace.call("echo", { say: "hi" })).result).toBe("hi");
    expect(workspace.calls()).toEqual([...failures.map(() => "hang"), "echo"]);
  });

  it("cuts a long result, and refuses a message past the limit", async () => {
    const workspace = await connect();
    const { result } = await workspace.call("flood", { length: 60_000 });
    expect(result).toBe(`${"x".repeat(50_000)}\n[cut off: 10,000 more characters]`);
    expect((await workspace.call("flood", { length: 21 * 1024 * 1024 })).error).toContain("more than 20 MB");
    expect((await workspace.call("echo", { say: "hi" })).result).toBe("hi");
  });
});

it("finds a forgotten session before it sends a call", async () => {
  const workspace = await overHttp();
  workspace.server.forgetSessions();
  expect((await workspace.call("echo", { say: "hi" })).result).toBe("hi");
  expect(workspace.calls()).toEqual(["echo"]);
});

it("does not send a call that was given up while connecting", async () => {
  const workspace = await overStdio();
  await restart();
  await workspace.read();
  await expect(workspace.call("die", {}, AbortSignal.timeout(10))).rejects.toThrow();
  await workspace.call("echo", { say: "hi" });
  expect(workspace.calls()).toEqual(["echo"]);
});

const said = (text, structuredContent) => ({ content: [{ type: "text", text }], structuredContent });

it.each([
  [
    { isError: true, content: [{ type: "text", text: "No" }] },
    { ok: false, error: "No" },
  ],
  [
    { isError: true, content: [] },
    { ok: false, error: expect.stringContaining("no reason") },
  ],
  [
    { content: [], structuredContent: { a: 1 } },
    { ok: true, result: { a: 1 } },
  ],
  [{ content: [] }, { ok: true, result: "" }],
  [said("Found 2 files", { files: ["a", "b"] }), { result: 'Found 2 files\n\n{"files":["a","b"]}' }],
  [{ ...said("Refused", { retryIn: 5 }), isError: true }, { error: 'Refused\n\n{"retryIn":5}' }],
  [said('{ "a": 1 }', { a: 1 }), { result: { a: 1 } }],
  [said("a.txt", { content: "a.txt" }), { result: "a.txt" }],
  [said("[1, 2]", { result: [1, 2] }), { result: "[1, 2]" }],
  [said('{"id": 9007199254740993}', { id: 2 ** 53 }), { result: '{"id": 9007199254740993}' }],
  [said("Made", { id: 2 ** 53 }), { result: 'Made\n\n{"id":9007199254740992}' }],
  [
    {
      content: [{ type: "image", data: "AAAA", mimeType: "image/png" }],
      structuredContent: { png: "AAAA", width: 2 },
    },
    { result: '[image, image/png, 3 bytes: not shown]\n\n{"png":"[binary: not shown]","width":2}' },
  ],
  [
    { content: [{ type: "resource", resource: { uri: "file:///a.bin", blob: "AAAA" } }] },
    { ok: true, result: "[file file:///a.bin, binary, 3 bytes: not shown]" },
  ],
  [{ content: "text" }, { ok: false, error: expect.stringContaining("could not be used") }],
])("reads the result %j", async (result, outcome) => {
  expect(await (await overHttp()).call("reply", { result })).toMatchObject(outcome);
});

describe("a child process", () => {
  const isRunning = (pid) => {
    try {
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  };

  it("gets its own settings and none of our keys, and its secrets are hidden", async () => {
    vi.stubEnv("OPENAI_API_KEY", "sk-ours");
    const { env } = await (await overStdio({ MODE: "quiet", SERVICE_TOKEN: "its-secret" })).child();
    expect(env).toMatchObject({ MODE: "quiet", SERVICE_TOKEN: "[secret]" });
    expect(Object.keys(env).filter((name) => /^(?:OPENAI|TOOLGATE)_/.test(name))).toEqual([]);
  });

  it("is started once for calls that come together, and ends with the server even if it lingers", async () => {
    const workspace = await overStdio({ STUBBORN: "1" });
    const { pid } = await workspace.child();
    await restart();
    await vi.waitUntil(() => !isRunning(pid));
    configure({ s: scriptedEntry() });
    const children = await Promise.all([workspace.child(), workspace.child(), workspace.child()]);
    expect(new Set(children.map((child) => child.pid)).size).toBe(1);
  });

  it("is replaced when its entry changes, and ends on disconnecting", async () => {
    const workspace = await overStdio();
    const first = await workspace.child();
    configure({ s: scriptedEntry({ MODE: "new" }) });
    const second = await workspace.child();
    expect(second.env.MODE).toBe("new");
    await workspace.act({ type: "disconnect" });
    await vi.waitUntil(() => !isRunning(first.pid) && !isRunning(second.pid), { timeout: 10_000 });
  });
});

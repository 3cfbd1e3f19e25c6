import { describe, expect, test } from "vitest";
import { storedWorkspaceSchema } from "../contract/replies.ts";
import { SAMPLES } from "../samples/index.ts";
import { ok, outcome, restart, useApp } from "./testing/app.ts";
import { newWorkspace } from "./testing/runs.ts";

useApp();

const add = { name: "add" };
const commit = { name: "commit", requires: ["add"] };
const rule = { name: "git", patterns: ["git"], allowedTools: ["add", "c*"] };

async function editable() {
  const path = `/api/workspaces/${await newWorkspace({ tools: [add, commit], intents: [rule] })}`;
  return { path, edit: (...edits) => outcome("PATCH", path, { edits }), read: () => ok("GET", path) };
}

const listed = async () => (await ok("GET", "/api/workspaces")).workspaces.map(({ id }) => id);

test("a workspace can be created, renamed, copied and deleted", async () => {
  const { path, edit, read } = await editable();
  expect(storedWorkspaceSchema.parse(await read())).toMatchObject({ name: "Test", revision: 1, policy: {} });
  await edit({ type: "set-details", name: "Mine" });
  const copy = await ok("POST", `${path}/copies`);
  await ok("DELETE", path);
  expect([await outcome("GET", path), await outcome("DELETE", path)]).toEqual(Array(2).fill("404 not-found"));
  expect(await ok("GET", `/api/workspaces/${copy.id}`)).toMatchObject({
    name: "Mine copy",
    tools: [add, commit],
  });
});

test("the samples come first, stay deleted, and can be had again", async () => {
  const [{ id, workspace }, ...rest] = SAMPLES;
  const own = await newWorkspace();
  await ok("DELETE", `/api/workspaces/${id}`);
  await restart();
  expect(await listed()).toEqual([...rest.map((sample) => sample.id), own]);
  const copy = await ok("POST", `/api/samples/${id}/copies`);
  expect((await ok("GET", `/api/workspaces/${copy.id}`)).tools).toEqual(workspace.tools);
});

test.each([
  { name: "" },
  { tools: [add, add] },
  { tools: [{ name: "a", parameters: { type: "dict" } }] },
  { intents: [{ ...rule, patterns: ["(?<=a)"] }] },
  { policy: { threshold: "high" } },
])("a workspace with %j is refused", async (fields) => {
  expect(await outcome("POST", "/api/workspaces", { name: "Test", tools: [], ...fields })).toBe(
    "400 invalid-request",
  );
});

describe("edits", () => {
  test("that race add up", async () => {
    const { edit, read } = await editable();
    await Promise.all(["a", "b", "c"].map((name) => edit({ type: "put-tool", tool: { name } })));
    const { tools, revision } = await read();
    expect([tools.map(({ name }) => name).sort(), revision]).toEqual([["a", "add", "b", "c", "commit"], 4]);
  });

  test("from a stale base, or onto a taken name, are refused", async () => {
    const { edit } = await editable();
    const describeAs = (description) => edit({ type: "put-tool", base: add, tool: { ...add, description } });
    expect((await Promise.all([describeAs("one"), describeAs("two")])).sort()).toEqual([
      "200",
      "409 edit-conflict",
    ]);
    expect(await edit({ type: "set-intents", intents: [], base: [] })).toBe("409 edit-conflict");
    expect(await edit({ type: "set-intents", intents: [], base: [rule] })).toBe("200");
    expect(await edit({ type: "put-tool", tool: add, base: commit })).toBe("409 name-taken");
    expect(await edit({ type: "put-tool", tool: add })).toBe("409 name-taken");
  });

  test("carry a tool's new name, or its removal, into rules and prerequisites", async () => {
    const { edit, read } = await editable();
    await edit({ type: "put-tool", base: add, tool: { name: "stage" } });
    expect(await read()).toMatchObject({
      tools: [{ name: "stage" }, { requires: ["stage"] }],
      intents: [{ allowedTools: ["stage", "c*"] }],
    });
    await edit({ type: "remove-tools", names: ["stage"] });
    expect(await read()).toMatchObject({ tools: [{ requires: [] }], intents: [{ allowedTools: ["c*"] }] });
  });

  test("merge into the policy, where null restores a default", async () => {
    const { edit, read } = await editable();
    await edit({ type: "patch-policy", patch: { threshold: 0, maxRetries: 1, gates: { name: false } } });
    await edit({ type: "patch-policy", patch: { maxRetries: null, gates: { order: false } } });
    expect((await read()).policy).toEqual({ threshold: 0, gates: { name: false, order: false } });
  });

  test.each([
    { type: "patch-policy", patch: { threshold: -1 } },
    { type: "patch-policy", patch: { gates: 5 }, base: {} },
    { type: "put-tool", tool: { name: "a", parameters: { type: "strng" } } },
  ])("apply together or not at all: %j", async (bad) => {
    const { edit, read } = await editable();
    expect(await edit({ type: "set-details", name: "Renamed" }, bad)).toBe("400 invalid-request");
    expect(await read()).toMatchObject({ name: "Test", revision: 1 });
  });
});

test("a label is refused where it is no longer its base, and an undo can restore who made it", async () => {
  const path = `${(await editable()).path}/cases`;
  const [{ id }] = (await ok("POST", path, { cases: [{ called: "ad", proposed: "add" }] })).added;
  const label = (change) => outcome("PATCH", path, { label: [{ id, ...change }] });
  expect(await label({ expected: ["add"], base: null })).toBe("200");
  expect(await label({ expected: [], base: null })).toBe("409 edit-conflict");
  expect(await label({ expected: [], labelledBy: "model", proposed: null })).toBe("200");
  expect((await ok("GET", path)).cases).toEqual([
    { id, called: "ad", origin: "typed", expected: [], labelledBy: "model" },
  ]);
});

test("the proxy's upstream is refused where it is no longer its base", async () => {
  const path = `${(await editable()).path}/proxy`;
  const base = { mode: "observe", upstream: null };
  expect(await outcome("PATCH", path, { upstream: { provider: "simulated" }, base })).toBe("200");
  expect(await outcome("PATCH", path, { upstream: { provider: "openai" }, base })).toBe("409 edit-conflict");
  expect(await ok("PATCH", path, { mode: "enforce", base })).toMatchObject({
    mode: "enforce",
    upstream: { provider: "simulated" },
  });
});

test("a call can be checked against a workspace as it is now", async () => {
  const { path, edit } = await editable();
  const check = () => ok("POST", `${path}/check`, { call: { name: "comit" } });
  expect((await check()).verdict.suggestions).toMatchObject([{ name: "commit" }]);
  await edit({ type: "patch-policy", patch: { threshold: 1 } });
  expect(await check()).toMatchObject({
    verdict: { suggestions: [] },
    ranking: { threshold: 1, candidates: [{ name: "commit" }, { name: "add" }] },
  });
});

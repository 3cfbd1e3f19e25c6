import { expect, test } from "vitest";
import { ok, useApp } from "./testing/app.ts";
import { newWorkspace } from "./testing/runs.ts";

useApp();

const write = { name: "write", needsApproval: true, behavior: { type: "builtin", name: "write_file" } };
const call = { name: "write", arguments: { path: "a.txt", content: "A" } };

test("a trial runs only once it is approved under the same workspace, and stores nothing", async () => {
  const path = `/api/workspaces/${await newWorkspace({ tools: [write] })}`;
  const attempt = (approvedRevision) => ok("POST", `${path}/try`, { call, approvedRevision });
  expect(await attempt()).toMatchObject({ status: "needs-approval", revision: 1 });
  await ok("PATCH", path, { edits: [{ type: "set-details", name: "Changed" }] });
  expect(await attempt(1)).toMatchObject({ status: "needs-approval", revision: 2 });
  expect(await attempt(2)).toMatchObject({
    status: "ran",
    execution: { mocked: false, written: { "a.txt": "A" } },
  });
  expect((await ok("GET", path)).files).toEqual({});
});

test("an approval does not get a call past a gate", async () => {
  const id = await newWorkspace({ tools: [{ name: "read" }, { ...write, requires: ["read"] }] });
  const trial = await ok("POST", `/api/workspaces/${id}/try`, { call, approvedRevision: 1 });
  expect(trial).toMatchObject({ status: "rejected", judgement: { verdict: { gate: "order" } } });
});

test("a schema's errors and warnings come with their places", async () => {
  const schema = { properties: { a: { type: "text" }, b: { pattern: "(x" } } };
  expect(await ok("POST", "/api/schemas/check", { schema })).toMatchObject({
    errors: [{ path: "/properties/a/type" }],
    warnings: [{ path: "/properties/b/pattern" }],
  });
});

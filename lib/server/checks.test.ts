import { expect, test } from "vitest";
import { ok, outcome, useApp } from "./testing/app.ts";
import { newWorkspace } from "./testing/runs.ts";

useApp();

test("a workflow is checked as an object or as text, and a bad request is refused", async () => {
  const path = `/api/workspaces/${await newWorkspace({ tools: [{ name: "a.B" }] })}/workflows/check`;
  const workflow = { triggers: [], actions: [{ toolkit_slug: "a", action_name: "B" }] };
  expect(await ok("POST", path, { workflow })).toMatchObject({ ok: true, workflow });
  expect(await ok("POST", path, { workflow: '{"actions": [' })).toMatchObject({
    problems: [{ code: "truncated-workflow" }],
  });
  expect(await outcome("POST", path, {})).toBe("400 invalid-request");
  expect(await outcome("POST", "/api/workspaces/none/workflows/check", { workflow })).toBe("404 not-found");
});

import { expect, test } from "vitest";
import { lacksChecks } from "../../events/gate-states.ts";
import { ok, useApp } from "../testing/app.ts";
import { loadReleasedDatabase, releasedRows } from "../testing/released-database.ts";
import { run } from "../testing/runs.ts";

useApp();

test("a rerun says which parts of its workspace had changed", async () => {
  const { id: rerunOf, workspaceId } = await run();
  expect((await run({ workspaceId, rerunOf })).workspaceChanges).toEqual([]);
  const edits = [{ type: "set-details", instructions: "Be brief" }];
  await ok("PATCH", `/api/workspaces/${workspaceId}`, { edits });
  expect((await run({ workspaceId, rerunOf })).workspaceChanges).toEqual(["instructions"]);
});

test("the released version's verdicts get the gates that had something to check", async () => {
  await loadReleasedDatabase();
  const seen = new Set();
  for (const { id } of releasedRows("runs")) {
    const { events, derivedChecks } = await ok("GET", `/api/runs/${id}`);
    for (const { callId } of events.filter(lacksChecks)) seen.add(String(derivedChecks[callId]));
  }
  expect(seen).toContain("name");
  expect(seen).toContain("name,arguments");
});

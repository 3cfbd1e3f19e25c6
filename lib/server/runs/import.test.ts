import { expect, test } from "vitest";
import { talk } from "../../insights/testing/logs.ts";
import { loadSampleRuns } from "../../samples/runs/load.ts";
import { ok, useApp } from "../testing/app.ts";
import { newWorkspace } from "../testing/runs.ts";

useApp();

test("a recorded run is imported once in each workspace, when its copy is to be reused", async () => {
  const samples = await loadSampleRuns();
  const [here, there] = [await newWorkspace(), await newWorkspace()];
  async function importAll(query) {
    const ids = [];
    for (const { file } of samples)
      ids.push((await ok("POST", `/api/run-imports?${query}`, file)).runs[0].id);
    return ids;
  }
  const first = await importAll(`workspaceId=${here}&existing=reuse`);
  expect(await importAll(`workspaceId=${here}&existing=reuse`)).toEqual(first);
  const elsewhere = await importAll(`workspaceId=${there}&existing=reuse`);
  const again = await importAll(`workspaceId=${here}`);
  expect(new Set([...first, ...elsewhere, ...again]).size).toBe(3 * samples.length);
});

test("another agent's transcript without definitions does not have its every call rejected", async () => {
  const log = JSON.stringify(
    talk(
      [
        ["Bash", {}, "a.txt"],
        ["Read", {}, "Hello"],
      ],
      { tools: null },
    ),
  );
  const path = `/api/run-imports/preview?workspaceId=${await newWorkspace()}`;
  expect(await ok("POST", path, log)).toMatchObject({
    rejections: 0,
    warnings: [expect.stringMatching(/^Names went unchecked/)],
  });
  expect(await ok("POST", `${path}&catalog=workspace`, log)).toMatchObject({ rejections: 2, warnings: [] });
});

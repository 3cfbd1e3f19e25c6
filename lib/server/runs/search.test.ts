import { expect, test, vi } from "vitest";
import { sharedServices } from "../open-services.ts";
import { ok, useApp } from "../testing/app.ts";
import { newWorkspace, run } from "../testing/runs.ts";

useApp();

test("batch runs are left out of the list and the counts only when that is asked for", async () => {
  const workspaceId = await newWorkspace({ tools: [{ name: "git_status" }] });
  const prompt = "Show the git status";
  const own = await run({ workspaceId, prompt, fault: { kind: "typo", name: "git_stauts" } });
  const faults = [{ kind: "typo", name: "gti_status" }];
  const batch = await ok("POST", "/api/batches", {
    workspaceId,
    prompts: [{ prompt }],
    columns: ["bare", "layered"],
    faults,
  });
  await vi.waitUntil(
    async () => (await ok("GET", `/api/batches/${batch.id}`)).status === "completed",
    20_000,
  );

  const get = (path, query) => ok("GET", `/api/${path}?workspaceId=${workspaceId}${query}`);
  const names = async (query) =>
    (await get("run-search/rejections", query)).rejections.map(({ name }) => name);
  expect((await get("runs", "")).runs).toHaveLength(3);
  expect((await get("runs", "&batches=show")).runs).toHaveLength(3);
  expect((await get("runs", "&batches=hide")).runs).toMatchObject([{ id: own.id }]);
  expect(await names("")).toContain("gti_status");
  expect(await names("&batches=hide")).toEqual(["git_stauts"]);
});

test("a run that has ended is indexed before anyone searches", async () => {
  const { id } = await run();
  const terms = (await sharedServices()).db.selectFrom("run_words").select("words").where("run_id", "=", id);
  await vi.waitFor(
    async () => expect(await terms.execute()).toEqual([{ words: expect.stringMatching(/ \w/) }]),
    20_000,
  );
});

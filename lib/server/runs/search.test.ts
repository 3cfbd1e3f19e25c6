import { expect, test, vi } from "vitest";
import { sharedServices } from "../open-services.ts";
import { ok, useApp } from "../testing/app.ts";
import { loadReleasedDatabase, releasedRows } from "../testing/released-database.ts";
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

const JAPANESE =
  "お世話になっております。先週からずっと調子が悪いので、もしよろしければ今日中に本番環境のサーバーにあるこのREADMEとパズルを確認してください";
const CHINESE = "请帮我查一下明天从上海飞往北京的所有航班然后选择最便宜的那一班并且预订两张机票";
const THAI = "ช่วยตรวจสอบสภาพอากาศวันพรุ่งนี้ที่เชียงใหม่และทำรายงานให้หน่อย";

const titlesFor = async (q) =>
  (await ok("GET", `/api/runs?q=${encodeURIComponent(q)}`)).runs.map(({ title }) => title);

test("a word is found inside text that has no spaces", async () => {
  for (const prompt of [JAPANESE, CHINESE, THAI]) await run({ prompt });
  for (const q of ["確認", "サーバー", "ｻｰﾊﾞｰ", "readme", "READMEと", "本番 調子"])
    expect(await titlesFor(q), q).toEqual([JAPANESE]);
  for (const q of ["北京", "票"]) expect(await titlesFor(q), q).toEqual([CHINESE]);
  for (const q of ["เชียงใหม่", "ทำรายงาน"]) expect(await titlesFor(q), q).toEqual([THAI]);
  for (const q of ["パス", "京北", "eadme", "確認 北京"]) expect(await titlesFor(q), q).toEqual([]);
});

test("and in a run that the released version has indexed", async () => {
  const [first] = releasedRows("events");
  const word = Buffer.from(CHINESE.slice(0, 24)).toString("hex");
  const event = JSON.stringify({ ...first.event, prompt: CHINESE }).replaceAll("'", "''");
  await loadReleasedDatabase({
    statements: [
      `update events set event = '${event}' where run_id = '${first.run_id}' and seq = 1`,
      `update runs set indexed_seq = last_seq where id = '${first.run_id}'`,
      `insert into run_terms (facet, value, run_id) values ('word', '${word}', '${first.run_id}')`,
    ],
  });
  expect((await ok("GET", `/api/runs?q=${encodeURIComponent("机票")}`)).runs).toMatchObject([
    { id: first.run_id },
  ]);
});

test("a run that has ended is indexed before anyone searches", async () => {
  const { id } = await run();
  const terms = (await sharedServices()).db.selectFrom("run_words").select("words").where("run_id", "=", id);
  await vi.waitFor(
    async () => expect(await terms.execute()).toEqual([{ words: expect.stringMatching(/ \w/) }]),
    20_000,
  );
});

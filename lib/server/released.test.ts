import { beforeEach, describe, expect, test } from "vitest";
import { attemptsOf } from "../events/attempts.ts";
import { timelineOf } from "../events/timeline.ts";
import { readCases } from "../formats/cases/read.ts";
import { framesOf } from "../reports/frames.ts";
import { pruneRuns } from "../store/run-deletion.ts";
import { rowsOf } from "../store/testing/store.ts";
import { sharedServices } from "./open-services.ts";
import { ok, outcome, respond, restart, settled, useApp } from "./testing/app.ts";
import {
  loadReleasedDatabase,
  releasedLines,
  releasedRows,
  releasedText,
} from "./testing/released-database.ts";
import { approvalOf, eventsOf, newWorkspace, run } from "./testing/runs.ts";

useApp();

const { workspace: workspaceId, runs: RUNS } = JSON.parse(releasedText("ids.json"));
const WORKSPACE = `/api/workspaces/${workspaceId}`;
const REPLIES = new Map(releasedLines("replies.jsonl"));
const SUMMARIES = REPLIES.get("/api/runs").runs;

const get = (path) => ok("GET", path);
const getRun = (id) => get(`/api/runs/${id}`);
const file = (name) => releasedText(`files/${name}`);
const importRuns = async (body) =>
  (await ok("POST", `/api/run-imports?workspaceId=${await newWorkspace()}`, body)).runs;

/** Expects a run to hold all that the release answered for run `id`. Replies may have gained fields. */
async function expectWhole(id, copyId = id) {
  const events = releasedRows("events")
    .filter((row) => row.run_id === id)
    .map(({ seq, event }) => ({ seq, ...event }));
  const summary = copyId === id ? SUMMARIES.find((each) => each.id === id) : {};
  expect(await getRun(copyId), id).toMatchObject({ ...summary, events });

  for (const [path, recorded] of REPLIES) {
    if (!path.startsWith(`/api/runs/${id}/steps/`)) continue;
    const request = await get(path.replace(id, copyId));
    expect(request, path).toMatchObject(recorded);
    // What went to a model's server gains nothing, and keeps the order of its keys.
    expect(JSON.stringify(request.http?.body), path).toBe(JSON.stringify(recorded.http?.body));
  }
}

describe("the released database", () => {
  beforeEach(loadReleasedDatabase);

  test.each(["transcriptKeyError", "transcriptTestsFailed", "mockAnswersError"])(
    "the error in %s looks failed, and its events stay",
    async (name) => {
      const { id, events } = await getRun(RUNS[name]);
      expect(events.map(({ type }) => type)).not.toContain("tool-failed");
      expect(
        attemptsOf(timelineOf(events)).filter(({ outcome }) => outcome?.type === "tool-failed"),
      ).toHaveLength(1);
      expect(framesOf(events, {}).filter(({ kind }) => kind === "failure")).toHaveLength(1);
      for (const format of ["markdown", "html"])
        expect(await (await respond("GET", `/api/runs/${id}/export?format=${format}`)).text()).toContain(
          "Tool failed",
        );
    },
  );

  test("has every run whole, on the first start and on the next", async () => {
    for (const { id } of SUMMARIES) await expectWhole(id);
    await restart();
    for (const { id } of SUMMARIES) await expectWhole(id);
  });

  test("gives the replies that the release gave", async () => {
    for (const [path, reply] of REPLIES) expect.soft(await get(path), path).toMatchObject(reply);
  });

  test("lists its workspaces, and none of the samples that were deleted from it", async () => {
    const ids = (await get("/api/workspaces")).workspaces.map(({ id }) => id);
    for (const { id } of releasedRows("workspaces")) expect(ids).toContain(id);
    for (const { id } of releasedRows("installed_samples")) expect(ids).not.toContain(id);
  });

  test("exports each ended run as a file that imports whole", async () => {
    for (const { id } of SUMMARIES.filter(({ status }) => status !== "waiting")) {
      const [copy] = await importRuns(await get(`/api/runs/${id}/export`));
      await expectWhole(id, copy.id);
    }
  });

  test("finishes the run that waited for an approval", async () => {
    await ok("POST", approvalOf(await getRun(RUNS.waiting)), { approve: true });
    const finished = await settled(RUNS.waiting);
    expect(finished.status).toBe("completed");
    expect(eventsOf(finished, "tool-succeeded").at(-1).result).toMatchObject({ tool: "deploy" });
  });

  test("runs the mission that was proposed, and adds it to the audit log", async () => {
    expect(await ok("POST", `/api/missions/${RUNS.proposedMission}/approve`, {})).toMatchObject({
      success: true,
    });
    const audited = (await get("/api/audit")).records.map(({ mission_id }) => mission_id);
    expect(audited.sort()).toEqual([RUNS.mission, RUNS.proposedMission]);
  });

  test("continues a conversation, with its messages and the file that it wrote", async () => {
    const { conversationId } = await getRun(RUNS.chat);
    const next = await run({ workspaceId, conversationId, prompt: "Read todo.md" });
    expect(next).toMatchObject({ status: "completed", previousId: RUNS.secondTurn });
    expect(eventsOf(next, "tool-succeeded")).toMatchObject([{ result: "Buy milk" }]);
    const { messages } = REPLIES.get(`/api/runs/${RUNS.secondTurn}/steps/2/request`);
    const sent = await get(`/api/runs/${next.id}/steps/1/request`);
    expect(sent.messages.slice(0, messages.length)).toMatchObject(messages);
  });

  test.each([
    ["secondTurn", 1, "deploy", { ok: false, gate: "order" }],
    ["secondTurn", 2, "deploy", { ok: true }],
    ["mockAnswersError", 1, "run_tests", { ok: false, gate: "intent" }],
    ["enforced1", 1, "run_test", { ok: false, gate: "name", suggestions: [{ name: "run_tests" }] }],
    // The workspace has this tool, but the agent behind the proxy did not.
    ["observed3", 1, "get_weather", { ok: false, gate: "name" }],
    ["transcriptKeyError", 1, "run_tests", { ok: true }],
  ])("checks a call again in the run %s, at step %i: %s", async (key, step, name, verdict) => {
    const reply = await ok("POST", `/api/runs/${RUNS[key]}/steps/${step}/check`, { call: { name } });
    expect(reply.verdict).toMatchObject(verdict);
  });

  test("deletes conversations, and keeps whole those that hold the same messages", async () => {
    for (const id of [RUNS.chat, RUNS.observed2, RUNS.transcriptKeyError])
      await ok("DELETE", `/api/runs/${id}/conversation`);
    const gone = [
      RUNS.chat,
      RUNS.secondTurn,
      RUNS.observed2,
      RUNS.transcriptKeyError,
      RUNS.transcriptTestsFailed,
    ];
    for (const { id } of SUMMARIES) {
      if (gone.includes(id)) expect(await outcome("GET", `/api/runs/${id}`)).toBe("404 not-found");
      else await expectWhole(id);
    }
  });

  test("finds its runs by their words", async () => {
    const { title } = SUMMARIES.find(({ id }) => id === RUNS.chat);
    const found = async (q) => (await get(`/api/runs?q=${encodeURIComponent(q)}`)).runs.map(({ id }) => id);
    expect(await found(title)).toContain(RUNS.chat);
    expect(await found(`zebra ${title}`)).toEqual([]);
  });

  test("holds nothing of its runs once they are all deleted", async () => {
    for (const { id } of SUMMARIES) await ok("POST", `/api/runs/${id}/stop`);
    const { db } = await sharedServices();
    await pruneRuns(db, Number.MAX_SAFE_INTEGER);
    for (const table of ["runs", "snapshots", "run_words"]) expect(await rowsOf(db, table)).toEqual([]);
  });

  test("knows a case that it has, and goes back to an earlier policy", async () => {
    const repeat = { cases: [{ called: "send_fax" }] };
    expect(await ok("POST", `${WORKSPACE}/cases`, repeat)).toMatchObject({ added: [], repeats: 1 });
    await ok("POST", `${WORKSPACE}/policy-versions/1/revert`);
    expect((await get(WORKSPACE)).policy).toEqual({});
  });
});

describe("a released file", () => {
  const { tools } = REPLIES.get(WORKSPACE);
  const exportedTools = tools.filter(({ name }) => ["read_file", "run_tests", "deploy"].includes(name));

  test.each([
    ["run.json", RUNS.chat],
    ["proxied-run.json", RUNS.enforced1],
  ])("of a run imports whole: %s", async (name, id) => {
    const [copy] = await importRuns(file(name));
    await expectWhole(id, copy.id);
    expect((await get(`/api/runs/${copy.id}/export`)).config).toMatchObject(JSON.parse(file(name)).config);
  });

  test("of a workspace makes that workspace again", async () => {
    const { workspace, warnings } = await ok("POST", "/api/imports/preview", file("workspace.json"));
    const { id } = await ok("POST", "/api/workspaces", workspace);
    expect(await get(`/api/workspaces/${id}`)).toMatchObject(JSON.parse(file("workspace.json")).workspace);
    expect(warnings).toEqual([]);
  });

  test.each(["openai-chat", "openai-responses", "anthropic", "gemini", "bedrock", "mcp"])(
    "of a catalog for %s gives its tools",
    async (format) => {
      expect(await ok("POST", "/api/imports/preview", file(`catalog-${format}.json`))).toMatchObject({
        format,
        tools: exportedTools.map(({ name, description, parameters = {} }) => ({
          name,
          description,
          parameters,
        })),
      });
    },
  );

  test.each([
    ["catalog-toolgate.json", exportedTools],
    ["catalog-csv.csv", exportedTools.map(({ behavior, ...tool }) => tool)],
  ])("of a catalog gives its tools with their settings: %s", async (name, expected) => {
    expect((await ok("POST", "/api/imports/preview", file(name))).tools).toMatchObject(expected);
  });

  test("of a policy is a workspace's policy", async () => {
    const policy = JSON.parse(file("policy.json"));
    expect((await get(`/api/workspaces/${await newWorkspace({ policy })}`)).policy).toEqual(policy);
  });

  test("of cases gives every case, as CSV or as a regression file", () => {
    const { cases } = REPLIES.get(`${WORKSPACE}/cases`);
    expect(readCases(Buffer.from(file("cases.csv"))).cases).toMatchObject(
      cases.map(({ id, ...item }) => item),
    );
    const { format, version, ...regression } = JSON.parse(file("cases.json"));
    expect(readCases(file("cases.json")).regression).toMatchObject(regression);
  });
});

import { sql } from "kysely";
import Papa from "papaparse";
import { describe, expect, test, vi } from "vitest";
import { runReplySchema } from "../contract/replies.ts";
import { calling, scriptedProvider } from "../run/testing/scripted.ts";
import { insertAuditRecord } from "../store/audit.ts";
import { sharedServices } from "./open-services.ts";
import { ok, outcome, respond, restart, settled, useApp } from "./testing/app.ts";
import { approvalOf, eventsOf, newWorkspace, run, start } from "./testing/runs.ts";

useApp();

const EXTRACTION = "Extract the homepage title from https://example.com";
const SUM = "Calculate what is 100 + 50";

const proposed = (prompt, fields) => run({ workspaceId: "missions", mode: "mission", prompt, ...fields });
const approve = ({ id }, body = {}) => ok("POST", `/api/missions/${id}/approve`, body);
const executed = async (...request) => approve(await proposed(...request));
const forcing = (forceTool) => ({ options: { forceTool } });
const records = async (query = "") => (await ok("GET", `/api/audit?${query}`)).records;

describe("a mission", () => {
  test("does nothing while it is proposed, even across a restart", async () => {
    const { id } = await start({ workspaceId: "missions", mode: "mission", prompt: SUM });
    await settled(id);
    await restart();
    const { status, events } = await ok("GET", `/api/runs/${id}`);
    expect([status, ...events.map(({ type }) => type)]).toEqual([
      "waiting",
      "run-started",
      "approval-requested",
    ]);
    expect(await ok("GET", `/api/missions/${id}`)).toMatchObject({
      success: false,
      status: "proposed",
      approval_id: events[1].approvalId,
    });
    expect(await records()).toEqual([]);
    expect((await approve({ id })).success).toBe(true);
  });

  test("runs once under 50 concurrent approvals, and not again afterwards", async () => {
    const mission = await proposed(SUM);
    const answer = () => outcome("POST", approvalOf(mission), { approve: true });
    const answers = await Promise.all(Array.from({ length: 50 }, answer));
    expect(answers.sort()).toEqual(["200", ...Array(49).fill("409 not-waiting")]);
    await settled(mission.id);
    expect(await answer()).toBe("409 not-waiting");
    await ok("POST", `/api/runs/${mission.id}/stop`);
    const done = runReplySchema.parse(await settled(mission.id));
    expect(eventsOf(done, "tool-started")).toHaveLength(1);
    expect(done.events.map(({ seq }) => seq)).toEqual(done.events.map((_, index) => index + 1));
    expect(done.events.at(-2).reply).toEqual(await ok("GET", `/api/missions/${mission.id}`));
    expect(await records()).toEqual([done.events.at(-2).record]);
  });

  test("that succeeds has its result in the reply and the record", async () => {
    const reply = await executed(SUM);
    const shared = {
      mission_id: expect.stringMatching(/^run_/),
      status: "completed",
      tool_used: "calculate",
      tool_confidence: expect.any(Number),
      intent: "calculation",
      execution_result: { result: 150, expression: "100 + 50" },
      simulated: true,
      mocked: false,
    };
    expect(reply).toMatchObject({ ...shared, success: true, result_summary: "Calculated: 100+50 = 150" });
    expect(await records()).toMatchObject([
      { ...shared, event_type: "mission_executed", tool_input: "100 + 50", model: null },
    ]);
  });

  test("that selects a forbidden tool has the error in both", async () => {
    const reply = await executed(EXTRACTION, forcing("calculate"));
    const shared = {
      error:
        "Tool selection invariant violated: tool 'calculate' not allowed for intent 'extraction'. Allowed tools: ['web_extract', 'web_search']",
      status: "failed",
      tool_used: "calculate",
      intent: "extraction",
      allowed_tools: ["web_extract", "web_search"],
      forced: true,
    };
    expect(reply).toMatchObject({ ...shared, success: false });
    expect(await records()).toMatchObject([{ ...shared, mission_id: reply.mission_id, tool_confidence: 0 }]);
  });

  test("that is declined or stopped unapproved can never run, and has no record", async () => {
    const [declined, stopped] = [await proposed(SUM), await proposed(SUM)];
    expect(await approve(declined, { approve: false })).toMatchObject({ success: false, status: "declined" });
    await ok("POST", `/api/runs/${stopped.id}/stop`);
    expect((await ok("GET", `/api/missions/${stopped.id}`)).status).toBe("stopped");
    for (const mission of [declined, stopped])
      expect(await outcome("POST", approvalOf(mission), { approve: true })).toBe("409 not-waiting");
    expect(await records()).toEqual([]);
  });

  test.each([
    [true, "succeeded"],
    [false, "denied"],
  ])("asks again for a guarded tool (approved: %s)", async (isApproved, ending) => {
    const mission = await proposed("Log in to Mployer");
    expect((await approve(mission)).status).toBe("waiting");
    expect(await outcome("POST", `/api/missions/${mission.id}/approve`, {})).toBe("409 not-waiting");
    const waiting = await settled(mission.id);
    expect(waiting.events.at(-1)).toMatchObject({ name: "mployer_login", arguments: {} });
    await ok("POST", approvalOf(waiting), { approve: isApproved });
    expect(eventsOf(await settled(mission.id), "tool-started")).toHaveLength(Number(isApproved));
    expect(await records()).toMatchObject([{ outcome: ending }]);
  });

  test.each([
    ["stopped", (id) => ok("POST", `/api/runs/${id}/stop`)],
    ["interrupted", () => restart()],
  ])("that is %s in its tool has a record that says so", async (status, cut) => {
    const mission = await proposed("Go", { workspaceId: await newWorkspace(), ...forcing("slow") });
    await ok("POST", approvalOf(mission), { approve: true });
    await vi.waitUntil(async () => eventsOf(await ok("GET", `/api/runs/${mission.id}`), "tool-started")[0]);
    await cut(mission.id);
    expect(await records()).toMatchObject([
      { status, tool_used: "slow", error: expect.stringContaining("may have taken effect") },
    ]);
  });

  test("does not end without its record", async () => {
    const mission = await proposed("Log in to Mployer");
    await approve(mission);
    vi.spyOn(console, "error").mockImplementation(() => {});
    await sql`drop table audit_records`.execute((await sharedServices()).db);
    expect(await outcome("POST", `/api/runs/${mission.id}/stop`)).toBe("500 internal");
    expect((await settled(mission.id)).status).toBe("waiting");
  });

  test("can be played by hand", async () => {
    const mission = await proposed(SUM, { model: "manual" });
    await approve(mission);
    await ok("POST", `/api/runs/${mission.id}/steps/1/reply`, { calls: [{ name: "get_time" }] });
    await settled(mission.id);
    expect(await records()).toMatchObject([{ selector: "hand", outcome: "mismatch" }]);
  });

  test("needs a lost key again only if it is to ask the model", async () => {
    const model = { ...(await scriptedProvider([])).model, apiKey: "typed" };
    const [asking, forced] = [
      await proposed(SUM, { model }),
      await proposed(SUM, { model, ...forcing("calculate") }),
    ];
    await restart();
    expect(await outcome("POST", approvalOf(asking), { approve: true })).toBe("409 key-required");
    expect((await approve(asking, { approve: false })).status).toBe("declined");
    expect((await approve(forced)).success).toBe(true);
  });

  test("is not any other run", async () => {
    expect(await outcome("GET", `/api/missions/${(await run()).id}`)).toBe("404 not-found");
  });
});

describe("the audit log", () => {
  test("is filtered and paged", async () => {
    await executed(SUM);
    await executed(EXTRACTION, forcing("calculate"));
    await executed("Search for 100% ÉCLAIRS", { options: { selector: "words" } });
    const expected = {
      "status=failed": ["extraction"],
      "outcome=succeeded": ["search", "calculation"],
      "tool=calculate&selector=simulated": ["calculation"],
      "intent=search&injected=false": ["search"],
      "q=éclairs": ["search"],
      "q=100%25": ["search"],
      "workspaceId=assistant": [],
      "until=2020-01-01": [],
      "since=2020-01-01&limit=1": ["search"],
    };
    for (const [query, intents] of Object.entries(expected))
      expect(
        (await records(query)).map(({ intent }) => intent),
        query,
      ).toEqual(intents);
    const { next } = await ok("GET", "/api/audit?limit=2");
    expect(await ok("GET", `/api/audit?before=${next}`)).toMatchObject({
      records: [{ objective: SUM }],
      next: null,
    });
  });

  test.each(["?outcome=won", "?since=yesterday", "?intnt=search", "/export?format=xml"])(
    "refuses %s",
    async (query) => {
      expect(await outcome("GET", `/api/audit${query}`)).toBe("400 invalid-request");
    },
  );

  test("is exported whole, with no cell that runs as a formula", async () => {
    const objective = '=1+1, "then"\nmore';
    await executed(objective, forcing("get_time"));
    const [record] = await records();
    const { db } = await sharedServices();
    for (let copy = 0; copy < 250; copy++)
      await insertAuditRecord(db, "missions", { ...record, mission_id: `m${copy}` });
    const exported = async (format) => (await respond("GET", `/api/audit/export?format=${format}`)).text();
    const lines = (await exported("jsonl")).trim().split("\n");
    expect([lines.length, JSON.parse(lines.at(-1))]).toEqual([251, record]);
    const { data } = Papa.parse(await exported("csv"), { header: true, skipEmptyLines: true });
    expect(data).toHaveLength(251);
    expect(data[0]).toMatchObject({ objective: `'${objective}`, forced: "true", model: "" });
  });

  test("never counts a simulated, forced or injected run as a real model's", async () => {
    const right = calling("calculate", { expression: "1" });
    const { model } = await scriptedProvider([right, right, calling("get_time"), right]);
    for (let each = 0; each < 3; each++) await executed(SUM, { model });
    await executed(SUM, { model, fault: { kind: "wrong-tool" } });
    await executed(SUM, { model, ...forcing("get_time") });
    await executed(SUM);
    const { total, sources } = await ok("GET", "/api/audit/summary");
    expect(total).toBe(6);
    expect(sources).toMatchObject([
      {
        model: model.id,
        injected: false,
        accuracy: [{ intent: "calculation", hits: 2, size: 3 }],
        mismatches: [{ intent: "calculation", tool: "get_time", hits: 1, size: 3 }],
      },
      { selector: "forced", model: null, total: 1 },
      { selector: "model", injected: true, total: 1 },
      { selector: "simulated", model: null, total: 1 },
    ]);
  });
});

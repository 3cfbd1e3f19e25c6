import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { SAMPLES } from "../../samples/index.ts";
import { ok, outcome, respond, restart, settled, useApp } from "../testing/app.ts";
import { eventsOf, newWorkspace, run } from "../testing/runs.ts";

useApp();

const WRITTEN = { title: "Limits", question: "Does it run?", predictions: ["Yes", "No"], answer: 0 };
const LIMIT = { id: "limit", setting: "refuse", target: ["pay"], start: "", solution: "args.euros > 50" };
const PAY = { name: "pay", parameters: { type: "object", properties: { euros: { type: "number" } } } };

const check = (callId, verdict) => ({ goal: `${callId} is ${verdict}`, callId, expect: { verdict } });
const calls = (...list) => ({
  role: "assistant",
  tool_calls: list.map(([name, args], at) => ({
    id: `c${at}`,
    function: { name, arguments: JSON.stringify(args) },
  })),
});
const importRuns = async (workspaceId, body) =>
  (await ok("POST", `/api/run-imports?workspaceId=${workspaceId}`, body)).runs;
const materialOf = (id) => ok("GET", `/api/runs/${id}/lesson`);
const refusal = async (...request) => (await (await respond(...request)).json()).error?.message;
const passes = async (id, settings) =>
  (await ok("POST", `/api/lessons/${id}/checks`, { settings })).results.map(({ passed }) => passed);

async function draft() {
  const workspaceId = await newWorkspace({ tools: [PAY] });
  const [{ id }] = await importRuns(workspaceId, [
    { role: "user", content: "Pay" },
    calls(["pay", { euros: 5 }], ["pay", { euros: 500 }]),
  ]);
  const checks = [check("call_1_1", "accepted"), check("call_1_2", "rejected")];
  return {
    workspaceId,
    runId: id,
    lesson: { ...WRITTEN, ...(await materialOf(id)), knobs: [LIMIT], checks },
  };
}

test("a lesson is judged under the learner's settings, changes no workspace and outlives its run", async () => {
  const { workspaceId, runId, lesson } = await draft();
  const workspace = await ok("GET", `/api/workspaces/${workspaceId}`);
  const { id } = await ok("POST", "/api/lessons", lesson);
  await ok("DELETE", `/api/runs/${runId}/conversation`);
  await restart();
  expect(await passes(id, {})).toEqual([true, false]);
  expect(await passes(id, { limit: "true" })).toEqual([false, true]);
  expect(await passes(id, { limit: "args.euros >= 100" })).toEqual([true, true]);
  expect(await refusal("POST", `/api/lessons/${id}/checks`, { settings: { limit: "args.euros >" } })).toMatch(
    /^Refuse when: pay\. /,
  );
  expect(await ok("GET", `/api/workspaces/${workspaceId}`)).toEqual(workspace);
  expect((await ok("GET", "/api/runs")).runs).toEqual([]);
});

test("an edit keeps the recording, and never undoes another", async () => {
  const { lesson } = await draft();
  const { id, revision } = await ok("POST", "/api/lessons", lesson);
  const { workspace, recording, ...written } = lesson;
  const path = `/api/lessons/${id}`;
  await ok("PATCH", path, { ...written, revision, title: "Nul\u0000" });
  expect(await outcome("PATCH", path, { ...written, revision })).toBe("409 edit-conflict");
  expect(await outcome("PATCH", path, { ...written, revision: 2, knobs: [] })).toBe("400 invalid-request");
  expect(await ok("GET", path)).toMatchObject({ title: "Nul\u0000", revision: 2, recording });
  expect((await ok("GET", "/api/lessons")).lessons.at(-1)).toMatchObject({ id, title: "Nul\u0000" });
  await ok("DELETE", path);
  expect(await outcome("GET", path)).toBe("404 not-found");
  expect(await outcome("DELETE", "/api/lessons/silence")).toBe("404 not-found");
});

test("a file imports as the same lesson, and a damaged one is refused with the cause", async () => {
  const { runId, lesson } = await draft();
  const exported = async ({ id }) => (await respond("GET", `/api/lessons/${id}/export`)).text();
  const text = await exported(await ok("POST", "/api/lessons", lesson));
  expect(
    await exported(await ok("POST", "/api/lesson-imports", `\ufeff${text.replaceAll("\n", "\r\n")}`)),
  ).toBe(text);

  const file = JSON.parse(text);
  const { lessons } = await ok("GET", "/api/lessons");
  for (const [damaged, cause] of [
    [text.slice(0, 700), /^Line \d+/],
    ["", /empty/i],
    [await (await respond("GET", `/api/runs/${runId}/export`)).text(), /is a run file/],
    [{ version: 2 }, /Update Toolgate/],
    [{ question: undefined }, /question: Is required/],
    [{ answer: 2 }, /one of the predictions/],
    [{ recording: { ...file.recording, events: file.recording.events.slice(1) } }, /run-started/],
    [{ checks: [] }, /at least one call/],
    [{ checks: [check("call_9_9", "accepted")] }, /does not have/],
    [{ checks: [{ goal: "Runs", prompt: "Go", expect: {} }] }, /callId: Is required/],
    [{ knobs: [{ ...LIMIT, start: LIMIT.solution }] }, /already passes/],
    [{ knobs: [{ ...LIMIT, solution: "true" }] }, /cannot be passed.*call_1_1 is accepted/],
    [{ knobs: [{ ...LIMIT, target: ["absent"] }] }, /no such setting/],
    [{ knobs: [LIMIT, LIMIT] }, /listed twice/],
    [
      { knobs: [LIMIT, { id: "r", setting: "retries", target: [], start: "1", solution: "1" }] },
      /changes no verdict/,
    ],
    [
      { knobs: [LIMIT, { id: "t", setting: "threshold", target: [], start: "", solution: "1" }] },
      /Give a number/,
    ],
  ]) {
    const body = typeof damaged === "string" ? damaged : { ...file, ...damaged };
    expect(await refusal("POST", "/api/lesson-imports", body)).toMatch(cause);
  }
  expect(await ok("GET", "/api/lessons")).toEqual({ lessons });
});

describe("with no setting changed, each recorded call gets the verdict that it got", () => {
  async function expectSameVerdicts(id) {
    const { events } = await settled(id);
    const recorded = events.flatMap(({ type, callId, heldBy, suggestions }) => {
      if (type === "call-accepted") return { callId, start: { verdict: heldBy ? "held" : "accepted" } };
      return type === "call-rejected"
        ? { callId, start: { verdict: "rejected", suggests: suggestions[0]?.name ?? "" } }
        : [];
    });
    const trial = await ok("POST", "/api/lesson-trials", { ...(await materialOf(id)), knobs: [] });
    expect(trial.calls).toMatchObject(recorded);
    return recorded.map(({ start }) => start.verdict);
  }

  test("in the samples' examples", { timeout: 120_000 }, async () => {
    const verdicts = new Set();
    for (const { id: workspaceId, workspace } of SAMPLES.slice(0, 3)) {
      for (const { prompt, fault } of workspace.examples.filter(({ mode = "chat" }) => mode === "chat")) {
        const { id } = await run({ workspaceId, prompt, fault });
        await ok("POST", `/api/runs/${id}/stop`);
        for (const verdict of await expectSameVerdicts(id)) verdicts.add(verdict);
      }
    }
    expect([...verdicts].sort()).toEqual(["accepted", "held", "rejected"]);
  });

  test("in a later turn, and in its run file", async () => {
    const { workspaceId, conversationId } = await run({
      workspaceId: "support-desk",
      prompt: "Find customer Nadia",
    });
    const { id } = await run({ workspaceId, conversationId, prompt: "Go", model: { provider: "manual" } });
    const toList = (customer_id) => ({ name: "list_orders", arguments: JSON.stringify({ customer_id }) });
    await ok("POST", `/api/runs/${id}/steps/1/reply`, { calls: [toList("CUS-2741"), toList("CUS-2742")] });
    expect(eventsOf(await settled(id), "call-rejected")).toHaveLength(1);
    expect(await outcome("GET", `/api/runs/${id}/lesson`)).toBe("409 conversation-busy");
    await ok("POST", `/api/runs/${id}/stop`);
    const [copy] = await importRuns(
      await newWorkspace(),
      await (await respond("GET", `/api/runs/${id}/export`)).text(),
    );
    for (const each of [id, copy.id])
      expect(await expectSameVerdicts(each)).toEqual(["accepted", "rejected"]);
  });

  describe("for an agent with its own names", () => {
    const limited = { type: "object", properties: { euros: { maximum: 50 } } };
    const workspace = {
      tools: [
        { name: "send_money", parameters: limited, behavior: { type: "mcp", server: "private", tool: "a" } },
      ],
      intents: [{ name: "paying", patterns: ["pay"], allowedTools: ["send_money"] }],
      mcpServers: [{ name: "private", url: "http://127.0.0.1:9/private" }],
    };
    const tools = [{ type: "function", function: { ...PAY, name: "sendMoney" } }];
    const messages = [{ role: "user", content: "pay" }];
    const reply = calls(["sendMoney", { euros: 5 }], ["sendMoney", { euros: 500 }]);

    test("in a transcript", async () => {
      const [{ id }] = await importRuns(await newWorkspace(workspace), {
        tools,
        messages: [...messages, reply],
      });
      expect(await expectSameVerdicts(id)).toEqual(["accepted", "rejected"]);
    });

    test("through the proxy, whose upstream and keys the lesson does not hold", async () => {
      const upstream = createServer((_, response) => {
        response.setHeader("content-type", "application/json");
        response.end(
          JSON.stringify({ choices: [{ index: 0, message: reply, finish_reason: "tool_calls" }] }),
        );
      });
      await new Promise((listening) => upstream.listen(0, "127.0.0.1", listening));
      onTestFinished(() => void upstream.close().closeAllConnections());
      const path = `/api/workspaces/${await newWorkspace(workspace)}`;
      const baseUrl = `http://127.0.0.1:${upstream.address().port}/private`;
      await ok("PATCH", `${path}/proxy`, {
        mode: "observe",
        upstream: { provider: "openai-compatible", baseUrl },
      });
      const request = { model: "m", tools, messages, api_key: "private-key" };
      await ok("POST", `${path}/v1/chat/completions`, request, { authorization: "Bearer private-key" });
      const [{ id }] = (await ok("GET", "/api/runs?mode=proxy")).runs;
      expect(await expectSameVerdicts(id)).toEqual(["accepted", "rejected"]);
      expect(JSON.stringify(await materialOf(id))).not.toMatch(/private|127\.0\.0\.1/);
    });
  });
});

test("a run without calls makes a lesson without a check", async () => {
  const [{ id }] = await importRuns("coding-agent", [
    { role: "user", content: "Hi" },
    { role: "assistant", content: "Hello" },
  ]);
  const lesson = { ...WRITTEN, ...(await materialOf(id)), knobs: [], checks: [] };
  expect(await outcome("POST", "/api/lessons", lesson)).toBe("201");
});

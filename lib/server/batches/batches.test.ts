import { expect, onTestFinished, test, vi } from "vitest";
import { startProvider } from "../../models/testing/provider-server.ts";
import { openServices } from "../open-services.ts";
import { readSettings } from "../settings.ts";
import { ok, outcome, respond, restart, storedText, useApp } from "../testing/app.ts";
import { newWorkspace, run } from "../testing/runs.ts";

useApp();

const repeated = (count, prompt, ...expected) => Array(count).fill({ prompt, expected });

async function start(request) {
  const defaults = {
    workspaceId: "coding-agent",
    prompts: repeated(1, "Run the tests"),
    columns: ["layered"],
  };
  return `/api/batches/${(await ok("POST", "/api/batches", { ...defaults, ...request })).id}`;
}

function until(path, holds = ({ status }) => status !== "running") {
  const poll = async () => {
    const batch = await ok("GET", path);
    return holds(batch) && batch;
  };
  return vi.waitUntil(poll, { timeout: 20_000, interval: 10 });
}

const napping = (delayMs) =>
  newWorkspace({ tools: [{ name: "take_nap", behavior: { type: "mock", responses: [{ delayMs }] } }] });
const runsOf = async (workspaceId) => (await ok("GET", `/api/runs?workspaceId=${workspaceId}`)).runs;

async function provider(script, options) {
  const server = await startProvider("openai-compatible", script, options);
  onTestFinished(() => server.close());
  return server;
}

test("a run can override its workspace's policy", async () => {
  const workspaceId = await newWorkspace({ policy: { maxRetries: 1 } });
  const { events } = await run({ workspaceId, policy: { feedback: "bare" } });
  expect(events[0].policy).toEqual({ maxRetries: 1, feedback: "bare" });
});

test("every column meets the same fault, and is held to the same gates", async () => {
  const path = await start({
    prompts: [
      { prompt: "=Read src/cart.ts", expected: ["read_file"] },
      { prompt: "Call the API at https://api.example.com/rates", expected: ["call_api"] },
    ],
    columns: ["none", "list", "layered"],
    faults: [{ kind: "typo" }, { kind: "bad-arguments" }],
  });
  const { cells, columns } = await until(path);
  expect(new Set(cells[0].map(({ score }) => score.called[0])).size).toBe(1);
  expect(cells[1].map(({ score }) => score.invalidRan)).toEqual([true, false, false]);
  expect(columns.map(({ summary }) => summary.metrics.firstTryValid.hits)).toEqual([0, 0, 0]);
  expect(columns[2].summary.metrics.recovered).toMatchObject({ hits: 2, n: 2 });

  const csv = async (table) => (await respond("GET", `${path}/csv?table=${table}`)).text();
  expect(await csv("runs")).toContain(`"'=Read src/cart.ts",read_file,No validator,simulated,true,typo,true`);
  expect(await csv("summary")).toContain(
    "Layered suggestions,simulated,true,typo; bad-arguments,Recovery rate,1,",
  );
});

test("MCP tools are mocked and approved, and denied when they are real", async () => {
  const behavior = { type: "mcp", server: "ops", tool: "deploy" };
  const workspaceId = await newWorkspace({ tools: [{ name: "deploy", needsApproval: true, behavior }] });
  const request = { workspaceId, prompts: repeated(1, "Deploy", "deploy") };
  const mocked = await until(await start(request));
  expect(mocked.cells[0][0].score).toMatchObject({ ran: ["deploy"], mocked: true });
  const real = await until(await start({ ...request, realMcp: true }));
  expect(real.approvals).toBe("deny");
  expect(real.cells[0][0].score).toMatchObject({ ran: [], reachedExpected: true });
});

test("a cancel stops the runs under way, of which there are no more than asked", async () => {
  const workspaceId = await napping(600_000);
  const path = await start({ workspaceId, prompts: repeated(5, "Take a nap"), concurrency: 2 });
  await until(path, ({ cells }) => cells[1][0].runId);
  expect(await ok("POST", `${path}/cancel`)).toEqual({ status: "cancelled" });
  expect((await runsOf(workspaceId)).map(({ status }) => status)).toEqual(["stopped", "stopped"]);
  await ok("DELETE", path);
  expect(await outcome("GET", path)).toBe("404 not-found");
});

test("after a restart it goes on, under the workspace as it was", async () => {
  const workspaceId = await napping(100);
  const path = await start({ workspaceId, prompts: repeated(4, "Take a nap", "take_nap"), concurrency: 1 });
  const before = await until(path, ({ cells }) => cells[1][0].runId);
  await ok("DELETE", `/api/workspaces/${workspaceId}`);
  await restart();
  const { cells, columns } = await until(path);
  expect(cells[0]).toEqual(before.cells[0]);
  expect(columns[0].summary.metrics.reachedExpected).toMatchObject({ hits: 4, n: 4 });
});

test("a typed key is not stored, so a restart pauses the batch until it is sent again", async () => {
  const apiKey = "sk-typed-in-the-page";
  const { model } = await provider(() => ({ text: "Done" }), { apiKey });
  const path = await start({ prompts: repeated(20, "Hello"), model: { ...model, apiKey }, concurrency: 1 });
  await restart();
  expect(await ok("GET", path)).toMatchObject({
    status: "paused",
    pausedBecause: expect.stringContaining("key"),
  });
  expect(await outcome("POST", `${path}/resume`)).toBe("409 key-required");
  await ok("POST", `${path}/resume`, { apiKeys: [apiKey] });
  expect((await until(path)).columns[0].summary.scored).toBe(20);
  expect(storedText()).not.toContain(apiKey);
});

test("a provider's failure is counted apart, and can be run again", async () => {
  const { model } = await provider([{ status: 400, message: "No" }, { text: "Done" }, { text: "Done" }]);
  const path = await start({ prompts: repeated(2, "Hello", "run_tests"), model, concurrency: 1 });
  const [{ summary }] = (await until(path)).columns;
  expect(summary).toMatchObject({ apart: { provider: 1 }, metrics: { reachedExpected: { n: 1 } } });
  await ok("POST", `${path}/resume`);
  expect((await until(path)).columns[0].summary).toMatchObject({ apart: { provider: 0 }, scored: 2 });
});

test("two servers on one database run each cell once", async () => {
  const workspaceId = await napping(20);
  const other = await openServices(readSettings());
  const nudge = setInterval(() => other.batches.wake(), 3);
  const path = await start({ workspaceId, prompts: repeated(12, "Take a nap") });
  const batch = await until(path).finally(() => {
    clearInterval(nudge);
    return other.close();
  });
  expect(batch.columns[0].summary.scored).toBe(12);
  expect(await runsOf(workspaceId)).toHaveLength(12);
});

test.each([
  { prompts: repeated(1, "Go", "no_such_tool") },
  { model: "manual" },
  { fault: { kind: "typo" } },
  { faults: [{ kind: "typo" }], columns: ["list", { model: { provider: "simulated", seed: 7 } }] },
])("refuses %j", async (fields) => {
  const request = { workspaceId: "coding-agent", prompts: repeated(1, "Go"), columns: ["list"], ...fields };
  expect(await outcome("POST", "/api/batches", request)).toBe("400 invalid-request");
});

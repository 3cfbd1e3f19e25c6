import { expect, test, vi } from "vitest";
import { OPERATIONS } from "../../contract/operations/index.ts";
import { logOf, talk } from "../../insights/testing/logs.ts";
import { startEmbeddingsServer } from "../../models/testing/embeddings-server.ts";
import { startHub } from "../../models/testing/hub-server.ts";
import { DONE, scriptedProvider } from "../../run/testing/scripted.ts";
import { tool } from "../../tools/mcp/testing/scripted.mjs";
import { scripted } from "../mcp/testing/workspace.ts";
import { restart, settled, useApp } from "../testing/app.ts";
import { approvalOf, TOOLS } from "../testing/runs.ts";
import { send, succeeded } from "./testing/checked-client.ts";

useApp();

const get = (path) => send("GET", path);
const post = (path, body) => send("POST", path, body);

async function run(fields) {
  const { id } = await post("/api/runs", { prompt: "Show the git status", ...fields });
  await settled(id);
  return { path: `/api/runs/${id}`, ...(await get(`/api/runs/${id}`)) };
}

async function workspaces(path) {
  await get("/api/workspaces");
  await get("/api/workspaces/coding-agent");
  await send("PATCH", path, { edits: [{ type: "set-details", name: "Renamed" }] });
  await post("/api/samples/assistant/copies", {});
  await send("DELETE", `/api/workspaces/${(await post(`${path}/copies`, { name: "Copy" })).id}`);
  for (const file of ['[{"name": "a"}, {"description": "b"}]', "{"]) await post("/api/imports/preview", file);
  const { url } = await scripted({ page: () => ({ tools: [tool("listed")] }) });
  await post(`${path}/mcp`, { type: "connect", name: "s", url });
  await get(`${path}/mcp`);
}

async function checks(path) {
  for (const name of ["git_status", "git_staus", "deploy"]) {
    await post("/api/validate", { tools: TOOLS, call: { name, arguments: "{'a': 1}" } });
    await post(`${path}/check`, { call: { name } });
    await post(`${path}/try`, { call: { name } });
    await post(`${path}/rules/try`, {
      rules: [{ name: "Limit", tools: ["*"], when: "args.n > 5", action: "ask" }],
      calls: [{ name, arguments: "{}" }],
      explain: true,
    });
  }
  await post(`${path}/workflows/check`, {
    workflow: { triggers: [], actions: [{ toolkit_slug: "a", action_name: "b" }] },
  });
  await post("/api/schemas/check", { schema: { type: "text" } });
}

async function intents(path) {
  const { baseUrl, model, close } = await startEmbeddingsServer();
  await send("PATCH", `${path}/embedder`, { endpoint: { baseUrl, model } });
  await get(`${path}/embedder`);
  await post(`${path}/embeddings`, { texts: ["Hello"] });
  await post(`${path}/classify`, { messages: ["Hello"] });
  await post(`${path}/embedder/download`);
  await send("DELETE", `${path}/embedder/download`);
  await close();
}

async function tuning(path) {
  const { added } = await post(`${path}/cases`, { cases: [{ called: "git_staus" }] });
  await send("PATCH", `${path}/cases`, { label: [{ id: added[0].id, expected: ["git_status"] }] });
  await get(`${path}/cases`);
  await get(`${path}/misses`);
  for (const called of ["git_staus", "other"]) await post(`${path}/cases/find`, { called });
  await post(`${path}/policy-versions`, { patch: { threshold: 0.5 }, note: "Lower" });
  await get(`${path}/policy-versions`);
  await post(`${path}/policy-versions/1/revert`);
}

async function runs(_, workspaceId) {
  const { path, conversationId } = await run({ workspaceId, fault: { kind: "typo" } });
  expect((await get(`${path}/events?after=1`))[0].seq).toBe(2);
  for (const part of ["steps/1/request", "misses", "export?format=markdown", "export?format=html"])
    await get(`${path}/${part}`);
  for (const part of [
    "runs?q=git",
    "run-search/models",
    "run-search/rejections",
    `conversations/${conversationId}`,
  ])
    await get(`/api/${part}`);
  await post(`${path}/steps/1/check`, { call: { name: "git_staus" } });
  for (const file of [
    await get(`${path}/export`),
    '[{"role": "user", "content": "Hi"}, {"role": "assistant", "tool_calls": [{"function": {"name": "a"}}]}]',
  ]) {
    await post(`/api/run-imports/preview?workspaceId=${workspaceId}`, file);
    await post(`/api/run-imports?workspaceId=${workspaceId}`, file);
  }
  await send("DELETE", `${path}/conversation`);

  const manual = await run({ workspaceId, model: "manual" });
  await post(`${manual.path}/steps/1/reply`, { calls: [{ name: "deploy" }] });
  await post(approvalOf(await settled(manual.id)), { approve: true });
  await post(`${manual.path}/stop`);
  await get(`${manual.path}/events`);
}

async function lessons(_, workspaceId) {
  await settled((await post("/api/lessons/invented-name/runs", {})).id);
  await settled((await post("/api/lessons/invented-name/checks", {})).results[0].runId);
  await post("/api/lessons/reading-a-log/checks", {});
  for (const id of ["invented-name", "reading-a-log"]) await get(`/api/lessons/${id}`);

  const transcript = [{ role: "assistant", tool_calls: [{ function: { name: "absent" } }] }];
  const { runs } = await post(`/api/run-imports?workspaceId=${workspaceId}`, JSON.stringify(transcript));
  const material = await get(`/api/runs/${runs[0].id}/lesson`);
  const knobs = [{ id: "a", setting: "gate", target: ["name"], start: "off", solution: "on" }];
  const [{ callId }] = (await post("/api/lesson-trials", { ...material, knobs })).calls;
  const checks = [{ goal: "It is rejected", callId, expect: { verdict: "rejected" } }];
  const written = { title: "A", question: "B?", predictions: ["Yes", "No"], answer: 0, knobs, checks };
  const path = `/api/lessons/${(await post("/api/lessons", { ...written, ...material })).id}`;
  await send("PATCH", path, { ...written, revision: 1 });
  await post(`${path}/checks`, {});
  await post("/api/lesson-imports", await get(`${path}/export`));
  await get("/api/lessons");
  await send("DELETE", path);
}

async function modes(_, workspaceId) {
  const { path } = await run({ workspaceId, mode: "code" });
  await get(`${path}/code/tree`);
  await post(`${path}/steps/1/code`, { type: "claim", claim: "a" });
  await post(`${path}/code/attend`, {});
  await post(`${path}/code/leave`);

  const { id } = await run({
    workspaceId: "missions",
    mode: "mission",
    prompt: "Calculate what is 100 + 50",
  });
  await get(`/api/missions/${id}`);
  await post(`/api/missions/${id}/approve`, {});
  for (const part of ["", "/summary", "/export", "/export?format=csv"]) await get(`/api/audit${part}`);
}

async function batches(_, workspaceId) {
  const prompts = [{ prompt: "Show the git status", expected: ["git_status"] }];
  const { id } = await post("/api/batches", {
    workspaceId,
    prompts,
    columns: ["workspace", { label: "Other" }],
  });
  const path = `/api/batches/${id}`;
  await vi.waitUntil(async () => (await get(path)).status === "completed", { timeout: 20_000 });
  await get(`/api/batches?workspaceId=${workspaceId}`);
  await get(`${path}/csv`);
  await post(`${path}/resume`, {});
  await post(`${path}/cancel`);
  await send("DELETE", path);
}

async function proxy(path) {
  await send("PATCH", `${path}/proxy`, { mode: "enforce", upstream: { provider: "simulated" } });
  await get(`${path}/proxy`);
  await get(`${path}/v1/models`);
  await post(`${path}/v1/chat/completions`, { messages: [{ role: "user", content: "Hello" }] });
  for (const stream of [false, true]) {
    await post(`${path}/v1/responses`, { input: "Hello", stream });
    await post(`${path}/v1/messages`, { messages: [{ role: "user", content: "Hello" }], stream });
  }
}

async function insights(path) {
  const { files } = await post(`${path}/logs`, logOf(talk([["git_staus", {}, "Error: no such tool"]])));
  expect(files[0].formats).toHaveLength(1);
  for (const part of ["", "/misses", "/proposals"]) await get(`${path}/insights${part}`);
  const [call] = (await get(`${path}/insights/calls?source=import&tool=git_staus`)).calls;
  await send("PATCH", `/api/calls/${call.id}`, { mark: "prevented" });
  await post(`/api/calls/${call.id}/run`);
  const edits = [{ type: "patch-policy", patch: { gates: { name: false } } }];
  const replay = `/api/replays/${(await post(`${path}/replays`, { edits })).id}`;
  await vi.waitUntil(async () => (await get(replay)).status === "done", { timeout: 20_000 });
  await get(`${replay}/calls?side=removed&outcome=rejected`);
  await post(`${replay}/cancel`);
  for (const signal of ["traces", "logs"])
    await send("POST", `${path}/otlp/v1/${signal}`, {}, { "content-type": "application/json" });
  await send("DELETE", `/api/logs/${(await get(`${path}/logs`)).logs[0].id}`);
}

async function server() {
  for (const part of ["health", "server", "openapi.json"]) await get(`/api/${part}`);
  const { model } = await scriptedProvider(() => DONE);
  await post("/api/models/list", model);
  await post("/api/models/test", model);
  const hub = await startHub({ "a/b/c.gguf": Buffer.from("weights") });
  await restart({ HF_ENDPOINT: hub.origin, HF_HUB_OFFLINE: "", npm_config_registry: hub.origin });
  for (const action of ["look-up", "download"]) await post(`/api/models/local/${action}`, { id: "a/b" });
  await get("/api/models/local");
  for (const part of ["/download", ""]) await send("DELETE", `/api/models/local${part}?id=a/b/c.gguf`);
  await hub.close();
  await restart({ TOOLGATE_TOKEN: "secret" });
  await post("/api/session", { token: "secret" });
  await send("DELETE", "/api/session", undefined, { authorization: "Bearer secret" });
}

test("every operation gives the replies that are documented", { timeout: 120_000 }, async () => {
  const { id } = await post("/api/workspaces", { name: "Tour", tools: TOOLS });
  for (const tour of [
    checks,
    intents,
    tuning,
    runs,
    lessons,
    modes,
    batches,
    proxy,
    insights,
    workspaces,
    server,
  ])
    await tour(`/api/workspaces/${id}`, id);
  expect(OPERATIONS.filter((operation) => !succeeded.has(operation)).map(({ path }) => path)).toEqual([]);
});

test("every operation refuses in the ways that are documented", async () => {
  for (const { method, path, body, query } of OPERATIONS) {
    const target = path.replace(/\{\w+\}/g, "absent");
    if (target !== path) expect(await send(method, target, body && {})).toHaveProperty("error");
    if (query) await send(method, `${target}?limit=none&format=none`, body && {});
    if (body) for (const text of ["{", "[]"]) await send(method, target, text);
  }
});

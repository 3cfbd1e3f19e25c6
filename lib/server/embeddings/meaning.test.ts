import { describe, expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../base/limits.ts";
import { startEmbeddingsServer } from "../../models/testing/embeddings-server.ts";
import { listen } from "../../models/testing/loopback.ts";
import { calling, scriptedProvider } from "../../run/testing/scripted.ts";
import { ok, outcome, respond, restart, settled, storedText, useApp } from "../testing/app.ts";
import { approvalOf, eventsOf, newWorkspace, run, start } from "../testing/runs.ts";

useApp();

const TOPICS = [
  ["review", "feedback", "critique", "inspect"],
  ["ship", "release", "publish"],
];
const WORKSPACE = {
  tools: [{ name: "read_file", needsApproval: true }, { name: "write_file" }],
  intents: [
    { name: "review", examples: ["Review this", "Give feedback"], allowedTools: ["read_file"] },
    { name: "ship", patterns: ["deploy"], examples: ["Ship it", "Release now"], allowedTools: ["*"] },
  ],
  policy: { intentMatcher: "meaning", maxRetries: 0 },
};
const PARAPHRASE = "Critique, please";
const WRITE = { name: "write_file", arguments: "{}" };

async function setUp({ apiKey, ...fields } = {}) {
  const embedder = await startEmbeddingsServer({ topics: TOPICS, apiKey });
  onTestFinished(embedder.close);
  const workspaceId = await newWorkspace({ ...WORKSPACE, ...fields });
  const path = `/api/workspaces/${workspaceId}`;
  const endpoint = { baseUrl: embedder.baseUrl, model: embedder.model };
  await ok("PATCH", `${path}/embedder`, { endpoint: { ...endpoint, apiKey } });
  return { embedder, endpoint, workspaceId, path };
}

const writer = () => scriptedProvider(() => calling("write_file"));
const rejectionIn = (ended) => eventsOf(ended, "call-rejected")[0];
const errorOf = async (...request) => (await (await respond(...request)).json()).error;

async function proxied(path, mode, messages = [{ role: "user", content: PARAPHRASE }]) {
  const upstream = { provider: "openai-compatible", baseUrl: (await writer()).baseUrl };
  await ok("PATCH", `${path}/proxy`, { mode, upstream });
  const tools = WORKSPACE.tools.map(({ name }) => ({ type: "function", function: { name } }));
  const reply = await respond("POST", `${path}/v1/chat/completions`, { model: "m", messages, tools });
  return { status: reply.status, text: await reply.text(), runId: reply.headers.get("x-toolgate-run") };
}

test("a paraphrase is restricted wherever a call is judged", async () => {
  const { workspaceId, path, endpoint } = await setUp();
  const { model } = await writer();
  const request = (objective) => ({ call: WRITE, context: { objective } });
  const transcript = [
    { role: "user", content: "Inspect: imported" },
    { role: "assistant", tool_calls: [{ id: "a", type: "function", function: WRITE }] },
  ];
  const imported = await ok("POST", `/api/run-imports?workspaceId=${workspaceId}`, transcript);
  const mission = await run({ workspaceId, model, mode: "mission", prompt: "Inspect: mission" });
  await ok("POST", `/api/missions/${mission.id}/approve`, {});
  const viaProxy = async (mode) =>
    settled((await proxied(path, mode, [{ role: "user", content: `Inspect: ${mode}` }])).runId);

  const verdicts = {
    chat: rejectionIn(await run({ workspaceId, model, prompt: PARAPHRASE })),
    mission: rejectionIn(await settled(mission.id)),
    imported: rejectionIn(await settled(imported.runs[0].id)),
    observed: rejectionIn(await viaProxy("observe")),
    enforced: rejectionIn(await viaProxy("enforce")),
    check: (await ok("POST", `${path}/check`, request("Inspect: check"))).verdict,
    try: (await ok("POST", `${path}/try`, request("Inspect: try"))).judgement.verdict,
  };
  await restart({
    TOOLGATE_EMBEDDINGS_BASE_URL: endpoint.baseUrl,
    TOOLGATE_EMBEDDINGS_MODEL: endpoint.model,
  });
  verdicts.validate = await ok("POST", "/api/validate", { ...WORKSPACE, ...request(PARAPHRASE) });

  for (const [way, verdict] of Object.entries(verdicts)) expect(verdict?.code, way).toBe("intent-violation");
});

test("a run in code mode is classified too", async () => {
  const { workspaceId } = await setUp();
  const { id } = await start({
    workspaceId,
    mode: "code",
    model: { provider: "manual" },
    prompt: PARAPHRASE,
  });
  expect(eventsOf(await settled(id), "intent-classified")[0].intent).toBe("review");
});

test("a follow-up keeps the intent of an earlier message that this server has never seen", async () => {
  const { path } = await setUp();
  const messages = [
    { role: "user", content: PARAPHRASE },
    { role: "assistant", content: "Shall I go on?" },
    { role: "user", content: "yes, do it" },
  ];
  expect((await ok("POST", `${path}/check`, { call: WRITE, context: { messages } })).verdict.code).toBe(
    "intent-violation",
  );
  await restart();
  const { events } = await settled((await proxied(path, "enforce", messages)).runId);
  expect(events[1]).toMatchObject({ intent: "review", carried: true });
});

test("a run records its scores, and then resumes, is rechecked and exported with no model", async () => {
  const { embedder, workspaceId, path } = await setUp();
  const { model } = await scriptedProvider([calling("read_file"), calling("write_file")]);
  const waiting = await run({ workspaceId, model, prompt: PARAPHRASE });
  const { match } = eventsOf(waiting, "intent-classified")[0];
  expect(match).toMatchObject({
    matcher: "meaning",
    considered: 2,
    scores: [{ name: "review" }, { name: "ship" }],
  });
  expect(WORKSPACE.intents[0].examples).toContain(match.scores[0].nearest);

  await restart();
  embedder.requests.length = 0;
  await ok("POST", approvalOf(waiting), { approve: true });
  const ended = await vi.waitUntil(async () => rejectionIn(await settled(waiting.id)), 10_000);
  expect(ended.code).toBe("intent-violation");

  const recheck = async () =>
    (await ok("POST", `/api/runs/${waiting.id}/steps/2/check`, { call: WRITE })).verdict.ok;
  expect(await recheck()).toBe(false);
  await ok("PATCH", path, { edits: [{ type: "patch-policy", patch: { exampleThreshold: 1 } }] });
  expect(await recheck()).toBe(true);

  const exported = async (format) =>
    (await respond("GET", `/api/runs/${waiting.id}/export?format=${format}`)).text();
  for (const format of ["html", "markdown"]) {
    const text = await exported(format);
    for (const part of [match.scores[0].score.toFixed(3), match.scores[0].nearest])
      expect(text).toContain(part);
  }
  const { runs } = await ok("POST", `/api/run-imports?workspaceId=${workspaceId}`, await exported("json"));
  expect(eventsOf(await settled(runs[0].id), "intent-classified")[0].match).toEqual(match);
  expect(embedder.requests).toEqual([]);
});

test("a recheck classifies again once the examples have changed", async () => {
  const { workspaceId, path } = await setUp();
  const { id } = await run({ workspaceId, model: (await writer()).model, prompt: PARAPHRASE });
  const intents = [{ name: "review", examples: ["Publish"], allowedTools: [] }];
  await ok("PATCH", path, { edits: [{ type: "set-intents", intents }] });
  expect((await ok("POST", `/api/runs/${id}/steps/1/check`, { call: WRITE })).verdict.ok).toBe(true);
});

describe("while the embedder fails", () => {
  test("nothing is guessed, the cause is given, and a later try succeeds", async () => {
    const { embedder, workspaceId, path } = await setUp();
    const { model } = await writer();
    embedder.failWith = 500;

    const ended = await run({ workspaceId, model, prompt: "Review this" });
    expect(ended.status).toBe("failed");
    expect(eventsOf(ended, "intent-classified")[0].problem).toContain("The model is not loaded");
    expect(rejectionIn(ended)).toMatchObject({
      code: "unknown-intent",
      feedback: expect.stringContaining("not loaded"),
    });
    expect(await proxied(path, "enforce")).toMatchObject({
      status: 422,
      text: expect.stringContaining("not loaded"),
    });
    const classify = ["POST", `${path}/classify`, { messages: [PARAPHRASE] }];
    expect(await errorOf(...classify)).toEqual({
      code: "embedder-unavailable",
      message: expect.stringContaining("not loaded"),
    });
    const byPattern = await ok("POST", `${path}/check`, { call: WRITE, context: { objective: "deploy" } });
    expect(byPattern.verdict.ok).toBe(true);

    embedder.failWith = undefined;
    expect((await ok(...classify)).results[0].intent).toBe("review");
  });

  test("neither a batch nor the audit log counts it against the model", async () => {
    const { embedder, workspaceId } = await setUp();
    const { model } = await writer();
    embedder.failWith = 500;
    const mission = await run({ workspaceId, model, mode: "mission", prompt: PARAPHRASE });
    await ok("POST", `/api/missions/${mission.id}/approve`, {});
    expect((await ok("GET", "/api/audit")).records).toMatchObject([{ outcome: "error", tool_allowed: null }]);

    const { id } = await ok("POST", "/api/batches", {
      workspaceId,
      prompts: [{ prompt: PARAPHRASE }],
      columns: ["layered"],
    });
    const batch = () => ok("GET", `/api/batches/${id}`);
    await vi.waitUntil(async () => (await batch()).status !== "running", 10_000);
    expect(JSON.stringify(await batch())).toContain('"provider":1');
  });
});

test("an observed agent gets its reply before the embedder has answered, and is still judged", async () => {
  const { embedder, path } = await setUp();
  let release = () => {};
  embedder.held = new Promise((resolve) => {
    release = resolve;
  });
  const { text, runId } = await proxied(path, "observe");
  expect(text).toContain("write_file");
  release();
  expect(rejectionIn(await settled(runId)).code).toBe("intent-violation");
});

test("a run can be stopped while it waits for the embedder", async () => {
  const { embedder, workspaceId } = await setUp();
  embedder.held = new Promise(() => {});
  const { id } = await start({ workspaceId, prompt: PARAPHRASE });
  await vi.waitUntil(() => embedder.requests.length > 1, 10_000);
  await ok("POST", `/api/runs/${id}/stop`);
  expect((await settled(id)).events.map(({ type }) => type)).toEqual(["run-started", "run-ended"]);
});

describe("classify", () => {
  test("gives each message its intent and score, and embeds a text once", async () => {
    const { embedder, path } = await setUp();
    const messages = [PARAPHRASE, "deploy", "Nice weather", "", PARAPHRASE];
    const { results } = await ok("POST", `${path}/classify`, { messages });
    expect(results.map(({ intent }) => intent)).toEqual(["review", "ship", null, null, "review"]);
    expect(results[1].score).toBe(1);
    expect(results[0].score).toBeGreaterThan(results[2].score);

    const asked = embedder.requests.length;
    const known = embedder.requests.at(-1).input;
    expect((await ok("POST", `${path}/embeddings`, { texts: known })).vectors).toHaveLength(known.length);
    expect(embedder.requests).toHaveLength(asked);
  });

  test("refuses vectors that cannot be compared with the earlier ones", async () => {
    const { path } = await setUp();
    let embedding = [1, 0];
    const changing = await listen((_, response) => response.end(JSON.stringify({ data: [{ embedding }] })));
    onTestFinished(changing.close);
    await ok("PATCH", `${path}/embedder`, { endpoint: { baseUrl: changing.origin, model: "any" } });
    expect(await ok("POST", `${path}/embeddings`, { texts: ["a"] })).toEqual({ vectors: [[1, 0]] });
    embedding = [1, 0, 0];
    expect((await errorOf("POST", `${path}/embeddings`, { texts: ["b"] })).message).toContain(
      "another model",
    );
  });

  test("needs no embedder under words, and has a limit", async () => {
    const { embedder, path } = await setUp({ policy: {} });
    const classify = (messages) => ["POST", `${path}/classify`, { messages }];
    expect((await ok(...classify(["Give feedback"]))).results[0].intent).toBe("review");
    expect(embedder.requests).toHaveLength(1);
    expect(await outcome(...classify(Array(LIMITS.classifiedMessages + 1).fill("")))).toBe(
      "400 invalid-request",
    );
  });
});

describe("an endpoint", () => {
  test("has a typed key that is neither stored nor shown, and goes to no other address", async () => {
    const { endpoint, path } = await setUp({ apiKey: "sk-typed-secret" });
    expect((await ok("GET", `${path}/embedder`)).endpoint).toEqual({
      ...endpoint,
      from: "workspace",
      hasKey: true,
    });
    expect(await outcome("POST", `${path}/classify`, { messages: [PARAPHRASE] })).toBe("200");
    expect(await storedText()).not.toContain("sk-typed-secret");

    const other = await startEmbeddingsServer();
    onTestFinished(other.close);
    await ok("PATCH", `${path}/embedder`, { endpoint: { ...endpoint, baseUrl: other.baseUrl } });
    await ok("POST", `${path}/embeddings`, { texts: ["Hello again"] });
    expect(other.requests.map(({ authorization }) => authorization)).toEqual([undefined, undefined]);
  });

  test("is not saved unless it works, and a copy of the workspace keeps it", async () => {
    const { endpoint, path } = await setUp();
    const refusal = await errorOf("PATCH", `${path}/embedder`, { endpoint: { ...endpoint, model: "other" } });
    expect(refusal.message).toContain("'other' does not exist");
    const copy = await ok("POST", `${path}/copies`, {});
    expect((await ok("GET", `/api/workspaces/${copy.id}/embedder`)).endpoint).toMatchObject(endpoint);
    expect((await ok("PATCH", `${path}/embedder`, { endpoint: null })).endpoint).toBeNull();
  });

  test("must be allowed on a shared server", async () => {
    const { embedder, endpoint, path } = await setUp();
    await restart({ TOOLGATE_TOKEN: "secret" });
    const signed = { authorization: "Bearer secret" };
    expect(await outcome("PATCH", `${path}/embedder`, { endpoint }, signed)).toBe("403 forbidden-upstream");
    const refusal = await errorOf("POST", `${path}/classify`, { messages: ["Hi"] }, signed);
    expect(refusal.message).toContain("TOOLGATE_ALLOWED_UPSTREAMS");
    expect(embedder.requests).toHaveLength(1);
  });
});

test("the local model is asked for only once meaning is chosen, and its hub's failure is reported", async () => {
  const asked = [];
  const hub = await listen((request, response) => {
    asked.push(request.url);
    response.writeHead(503).end();
  });
  onTestFinished(hub.close);
  await restart({
    HF_HUB_OFFLINE: undefined,
    HF_TOKEN: undefined,
    HF_ENDPOINT: hub.origin,
    npm_config_registry: hub.origin,
  });
  const path = `/api/workspaces/${await newWorkspace({ ...WORKSPACE, policy: {} })}`;
  const classify = ["POST", `${path}/classify`, { messages: [PARAPHRASE] }];
  await ok(...classify);
  expect(await outcome("POST", `${path}/embeddings`, { texts: ["Hi"] })).toBe("503 embedder-unavailable");
  expect((await ok("GET", `${path}/embedder`)).local.status).toBe("absent");
  expect(asked).toEqual([]);

  await ok("PATCH", path, { edits: [{ type: "patch-policy", patch: { intentMatcher: "meaning" } }] });
  expect((await errorOf(...classify)).message).toMatch(
    /MiniLM-L6-v2 could not be fetched.*status 503.*HF_ENDPOINT/,
  );
  expect((await ok("GET", `${path}/embedder`)).local).toMatchObject({
    status: "failed",
    error: expect.stringContaining("503"),
  });
  await errorOf(...classify);
  expect(asked).toHaveLength(2);
});

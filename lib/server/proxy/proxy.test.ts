import OpenAI from "openai";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { startProvider } from "../../models/testing/provider-server.ts";
import { ok, outcome, respond, restart, settled, storedText, useApp } from "../testing/app.ts";
import { eventsOf, newWorkspace } from "../testing/runs.ts";

useApp();

const KEY = "sk-agent-secret";
const parameters = {
  type: "object",
  properties: { query: { type: "string" }, limit: { type: "integer" } },
  required: ["query"],
};
const ASK = {
  model: "test-model",
  messages: [{ role: "user", content: "Find the todos" }],
  tools: [
    { type: "function", function: { name: "search_files", description: "Search the files", parameters } },
    { type: "function", function: { name: "deploy" } },
  ],
};
const WRONG = { name: "repo_browser.search", arguments: { query: "todo" } };
const RIGHT = { name: "search_files", arguments: { query: "todo" } };

/** A workspace whose proxy is in front of a scripted server, and the official client pointed at it. */
async function proxy(mode, script, { kind = "openai-compatible", workspace, apiKey = KEY } = {}) {
  const upstream = await startProvider(kind, script, { apiKey });
  onTestFinished(upstream.close);
  const path = `/api/workspaces/${await newWorkspace(workspace)}`;
  await ok("PATCH", `${path}/proxy`, {
    mode,
    upstream: { provider: "openai-compatible", baseUrl: upstream.baseUrl },
  });
  const fetch = (url, { method, body, headers }) => respond(method, url, body, Object.fromEntries(headers));
  const client = new OpenAI({
    baseURL: `http://localhost:3000${path}/v1`,
    apiKey: KEY,
    maxRetries: 0,
    fetch,
  });
  return { upstream, path, client };
}

const lastRun = async () => settled((await ok("GET", "/api/runs?mode=proxy")).runs[0].id);
const callsOf = ({ choices }) =>
  choices[0].message.tool_calls?.map(({ function: { name, arguments: text } }) => [name, text]);

const WAYS = {
  whole: (client, request) => client.chat.completions.create({ ...ASK, ...request }),
  streamed: (client, request) =>
    client.chat.completions
      .stream({ ...ASK, stream_options: { include_usage: true }, ...request })
      .finalChatCompletion(),
};

describe.each(Object.entries(WAYS))("enforce, %s", (way, ask) => {
  it("passes on only the tool that the request chose", async () => {
    const { client } = await proxy("enforce", [
      { calls: [{ name: "deploy", arguments: {} }] },
      { calls: [RIGHT] },
    ]);
    const tool_choice = { type: "function", function: { name: "search_files" } };
    expect(callsOf(await ask(client, { tool_choice }))).toEqual([["search_files", '{"query":"todo"}']]);
  });

  it("answers a wrong call itself, and gives the agent only the corrected one", async () => {
    const { client, upstream } = await proxy("enforce", [
      { text: "Looking.", calls: [WRONG] },
      { text: "Again.", calls: [RIGHT] },
    ]);
    const completion = await ask(client, { seed: 7 });
    expect(callsOf(completion)).toEqual([["search_files", '{"query":"todo"}']]);
    expect(completion.choices[0]).toMatchObject({
      finish_reason: "tool_calls",
      message: { content: way === "whole" ? "Again." : "Looking.\n\nAgain." },
    });
    expect(completion.usage).toMatchObject({ prompt_tokens: 22, completion_tokens: 14 });

    const run = await lastRun();
    const [rejection] = eventsOf(run, "call-rejected");
    expect([run.status, run.proxy, run.events.at(-1).reason]).toEqual([
      "completed",
      { mode: "enforce", request: 1 },
      "forwarded",
    ]);
    expect(upstream.requests[1].body).toMatchObject({
      seed: 7,
      messages: [{}, { role: "assistant" }, { role: "tool", content: rejection.feedback }],
    });
    expect((await ok("GET", `/api/runs/${run.id}/steps/2/request`)).http.body).toEqual(
      upstream.requests[1].body,
    );
    expect((await ok("GET", `/api/runs/${run.id}/misses`)).cases).toMatchObject([{ called: WRONG.name }]);
    expect(upstream.refusals).toEqual([]);
  });

  it("repairs arguments without rounding an id, and lifts a call out of the text", async () => {
    const text = '<tool_call>{"name": "search_files", "arguments": {"query": "b"}}</tool_call>';
    const { client } = await proxy("enforce", [
      { text, calls: [{ ...RIGHT, arguments: "{query: 'a', limit: 12345678901234567891}" }] },
    ]);
    const completion = await ask(client);
    expect(callsOf(completion).map(([, text]) => text.replaceAll(" ", ""))).toEqual([
      '{"query":"a","limit":12345678901234567891}',
      '{"query":"b"}',
    ]);
    expect(completion.choices[0].message.content).toBeNull();
  });

  it("retries within Mistral's rules for ids and names", async () => {
    const { client, upstream } = await proxy(
      "enforce",
      [{ calls: [{ ...WRONG, id: "" }] }, { calls: [RIGHT] }],
      { kind: "mistral" },
    );
    expect(callsOf(await ask(client, { model: "mistral-small" }))).toHaveLength(1);
    expect(upstream.refusals).toEqual([]);
  });

  it("fails when the budget is spent, and closed on a call that needs approval", async () => {
    const { client, upstream } = await proxy(
      "enforce",
      [{ calls: [WRONG] }, { calls: [{ name: "deploy" }] }],
      { workspace: { policy: { maxRetries: 1 } } },
    );
    await expect(ask(client)).rejects.toMatchObject({
      status: 422,
      code: "call-rejected",
      message: expect.stringContaining("needs a person's approval"),
    });
    expect([(await lastRun()).status, upstream.requests.length]).toEqual(["failed", 2]);
  });

  it("passes on a refusal that comes with the retry", async () => {
    const { client } = await proxy("enforce", [
      { text: "Looking.", calls: [WRONG] },
      { status: 429, message: "Slow down" },
    ]);
    await expect(ask(client)).rejects.toMatchObject({
      status: way === "whole" ? 429 : undefined,
      message: expect.stringContaining("Slow down"),
    });
  });

  it.each(["cut", "early"])("gives no call of a reply that ends %s", async (end) => {
    const { client } = await proxy("enforce", [{ calls: [RIGHT], end }]);
    await expect(ask(client)).rejects.toMatchObject({
      status: 502,
      message: expect.stringContaining("broke off"),
    });
  });

  it("reads content that comes in parts, and gives signed reasoning back with a retry", async () => {
    const reasoning_details = [{ type: "reasoning.encrypted", data: "sealed" }];
    const whole = (message) => ({ body: { choices: [{ message: { role: "assistant", ...message } }] } });
    const { client, upstream } = await proxy("enforce", [
      whole({ reasoning_details, tool_calls: [{ id: "c1", function: { name: "nope", arguments: "{}" } }] }),
      whole({
        content: [
          { type: "thinking", thinking: [{ type: "text", text: "Hm" }] },
          { type: "text", text: "Four" },
        ],
      }),
    ]);
    expect((await ask(client)).choices[0].message.content).toBe("Four");
    expect(upstream.requests[1].body.messages[1]).toMatchObject({ reasoning_details });
  });

  it("makes no call out of text when the agent allows none", async () => {
    const text = '<tool_call>{"name": "search_files", "arguments": {"query": "b"}}</tool_call>';
    const { client } = await proxy("enforce", [{ text }]);
    expect((await ask(client, { tool_choice: "none" })).choices[0]).toMatchObject({
      finish_reason: "stop",
      message: { content: text },
    });
  });

  it("keeps what it does not know of a reply", async () => {
    const message = {
      role: "assistant",
      content: "No.",
      refusal: "I will not.",
      annotations: [{ type: "note" }],
    };
    const body = {
      id: "c1",
      model: "m",
      system_fingerprint: "fp",
      choices: [{ index: 0, message, finish_reason: "content_filter" }],
    };
    const { client } = await proxy("enforce", [{ body }]);
    expect(await ask(client)).toMatchObject(body);
  });
});

describe("observe", () => {
  it("passes a stream on byte for byte, and records its verdicts", async () => {
    const { client, upstream } = await proxy("observe", () => ({
      text: "Looking.",
      calls: [
        { ...WRONG, id: "c1" },
        { name: "deploy", id: "c2" },
      ],
    }));
    const request = { ...ASK, stream: true };
    const direct = await new OpenAI({ baseURL: upstream.baseUrl, apiKey: KEY }).chat.completions
      .create(request)
      .asResponse();
    const proxied = await client.chat.completions.create(request).asResponse();
    expect(await proxied.text()).toBe(await direct.text());
    expect(upstream.requests.map(({ body }) => body)).toEqual([request, request]);

    const run = await settled(proxied.headers.get("x-toolgate-run"));
    expect([run.status, run.calls, run.rejections, eventsOf(run, "approval-requested")]).toEqual([
      "completed",
      2,
      1,
      [],
    ]);
    expect(eventsOf(run, "call-accepted")[0].warnings[0].message).toContain("enforce mode would refuse");
  });

  it.each(['{ "choices": [{"message": {"tool_calls": [{"function": {"name": "nope"}}]}}] }', "<html>", "[]"])(
    "passes on the whole reply %s",
    async (body) => {
      const { client } = await proxy("observe", [{ body }]);
      expect(await (await client.chat.completions.create(ASK).asResponse()).text()).toBe(body);
      expect((await lastRun()).rejections).toBe(body.includes("nope") ? 1 : 0);
    },
  );
});

describe.each(["observe", "enforce"])("%s", (mode) => {
  it("passes on an upstream's refusal, with its status and its pause", async () => {
    const { client } = await proxy(mode, [
      { status: 429, message: "Slow down", headers: { "retry-after": "3" } },
    ]);
    const error = await client.chat.completions.create(ASK).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(OpenAI.RateLimitError);
    expect([error.error.message, error.headers.get("retry-after")]).toEqual(["Slow down", "3"]);
    expect(eventsOf(await lastRun(), "model-failed")[0].error.code).toBe("rate-limited");
  });

  it("answers 502 for a redirect and for a server that is down", async () => {
    const { client, upstream } = await proxy(mode, [{ status: 307, headers: { location: "/elsewhere" } }]);
    await expect(client.chat.completions.create(ASK)).rejects.toMatchObject({
      status: 502,
      message: expect.stringContaining("redirected"),
    });
    await upstream.close();
    await expect(client.chat.completions.create(ASK)).rejects.toMatchObject({
      status: 502,
      message: expect.stringContaining("Could not reach"),
    });
  });

  it.each([
    ["the agent hangs up", (reader) => reader.cancel()],
    ["the run is stopped", (_, id) => ok("POST", `/api/runs/${id}/stop`)],
  ])("is live, and hangs up on the upstream when %s", async (_, leave) => {
    const { client, upstream } = await proxy(mode, [{ text: "Thinking it over", end: "hang" }]);
    const { body, headers } = await client.chat.completions.create({ ...ASK, stream: true }).asResponse();
    const id = headers.get("x-toolgate-run");
    await vi.waitUntil(
      async () => eventsOf(await ok("GET", `/api/runs/${id}`), "text-delta").length > 0,
      20_000,
    );
    await leave(body.getReader(), id);
    await upstream.requests[0].closed;
    expect((await settled(id)).status).toBe("stopped");
  });

  it("takes the intent and what has succeeded from the agent's messages", async () => {
    const workspace = {
      tools: [{ name: "deploy", requires: ["search_files"] }],
      intents: [{ name: "ship", patterns: ["ship"], allowedTools: ["*"] }],
    };
    const { client } = await proxy(mode, [{ calls: [{ name: "deploy" }] }], { workspace });
    const messages = [
      { role: "user", content: "Ship it" },
      { role: "assistant", content: "Sure?" },
      { role: "user", content: [{ type: "text", text: "Yes" }] },
      {
        role: "assistant",
        content: null,
        tool_calls: [{ id: "c1", type: "function", function: { name: "search_files", arguments: "{}" } }],
      },
      { role: "tool", tool_call_id: "c1", content: "None" },
    ];
    await WAYS.streamed(client, { messages });
    const run = await lastRun();
    expect([run.title, run.proxy.request, run.rejections]).toEqual(["Yes", 2, 0]);
    expect(eventsOf(run, "intent-classified")).toMatchObject([{ intent: "ship", carried: true }]);
    expect(
      (await ok("POST", `/api/runs/${run.id}/steps/1/check`, { call: { name: "deploy" } })).verdict.ok,
    ).toBe(true);
    expect(
      await outcome("POST", "/api/runs", { workspaceId: run.workspaceId, prompt: "Go", rerunOf: run.id }),
    ).toBe("400 invalid-request");
  });
});

describe("keys", () => {
  it("never stores or echoes the agent's", async () => {
    const { client } = await proxy("observe", [], { apiKey: "another" });
    await expect(client.chat.completions.create(ASK)).rejects.toMatchObject({
      status: 401,
      message: expect.stringContaining("[key]"),
    });
    await lastRun();
    expect(await storedText()).not.toContain(KEY);
  });

  it("prefers the environment's, whose server is the default upstream", async () => {
    const { client, upstream, path } = await proxy("observe", [{ text: "Hi" }], { apiKey: "from-env" });
    await restart({ TOOLGATE_MODEL_BASE_URL: upstream.baseUrl, TOOLGATE_MODEL_API_KEY: "from-env" });
    expect(await ok("PATCH", `${path}/proxy`, { upstream: null })).toEqual({
      mode: "observe",
      upstream: null,
      approvalWaitSeconds: 0,
      waiting: [],
      target: { baseUrl: upstream.baseUrl, hasKey: true },
    });
    expect((await WAYS.streamed(client)).choices[0].message.content).toBe("Hi");
    expect((await client.models.list()).data).toMatchObject([{ id: "test-model" }]);
  });

  it("keeps a shared server's token to itself, and to its listed upstreams", async () => {
    const { client, upstream, path } = await proxy("enforce", [{ text: "Hi" }]);
    await restart({ TOOLGATE_TOKEN: "team" });
    const signed = client.withOptions({ defaultHeaders: { "X-Toolgate-Token": "team" } });
    await expect(WAYS.whole(client)).rejects.toMatchObject({ code: "unauthorized" });
    await expect(WAYS.whole(signed)).rejects.toMatchObject({ code: "forbidden-upstream" });
    expect(
      await outcome("PATCH", `${path}/proxy`, { upstream: upstream.model }, { authorization: "Bearer team" }),
    ).toBe("403 forbidden-upstream");

    await restart({ TOOLGATE_ALLOWED_UPSTREAMS: upstream.baseUrl });
    await WAYS.whole(signed);
    await expect(WAYS.whole(client.withOptions({ apiKey: "team" }))).rejects.toMatchObject({ status: 401 });
    expect(upstream.requests.map(({ headers }) => headers.authorization)).toEqual([
      `Bearer ${KEY}`,
      undefined,
    ]);
    expect(JSON.stringify(upstream.requests.map(({ headers }) => headers))).not.toContain("team");
  });
});

it("asks for the chosen model in place of the agent's", async () => {
  const { client, upstream, path } = await proxy("enforce", [{ text: "Hi" }]);
  expect((await ok("PATCH", `${path}/proxy`, { upstream: upstream.model })).mode).toBe("enforce");
  await WAYS.whole(client, { model: "gpt-4o" });
  expect([upstream.requests[0].body.model, (await lastRun()).model.id]).toEqual(["test-model", "test-model"]);
});

it.each(Object.entries(WAYS))("works with the simulated model, %s, and says so", async (_, ask) => {
  const { client, path } = await proxy("enforce", []);
  await ok("PATCH", `${path}/proxy`, { upstream: { provider: "simulated" } });
  const completion = await ask(client, {
    messages: [{ role: "user", content: 'Use find_in_files to search for "todo"' }],
  });
  expect([completion.model, callsOf(completion)]).toEqual([
    "simulated",
    [["search_files", '{"query":"todo"}']],
  ]);
  expect(await lastRun()).toMatchObject({ model: { provider: "simulated" }, rejections: 1 });
});

it("refuses clearly what it cannot serve", async () => {
  const { path, upstream } = await proxy("enforce", []);
  const ask = (request, headers) =>
    outcome("POST", `${path}/v1/chat/completions`, { ...ASK, ...request }, headers);
  const unusable = [
    { messages: [] },
    { n: 2 },
    { functions: [] },
    { tools: [{ type: "custom" }] },
    { tools: [{ function: { name: " " } }] },
  ];
  for (const request of unusable) expect(await ask(request)).toBe("400 invalid-request");
  expect(await ask({}, { "x-toolgate-proxy": "1" })).toBe("400 no-upstream");
  await ok("PATCH", `${path}/proxy`, { upstream: null });
  expect([await ask({}), upstream.requests]).toEqual(["400 no-upstream", []]);
});

import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { jsonSchema } from "ai";
import OpenAI from "openai";
import { describe, expect, it, onTestFinished } from "vitest";
import { withToolgate } from "../ai-sdk/index.ts";
import { WAYS } from "../ai-sdk/testing/scripted-model.ts";
import { chatChunk } from "../models/testing/chat-dialect.ts";
import { startProvider } from "../models/testing/provider-server.ts";
import { THINKING_SIGNATURE } from "../models/testing/signatures.ts";
import { runToEnd } from "../run/testing/harness.ts";
import { ok, respond, settled, useApp } from "./testing/app.ts";
import { eventsOf, newWorkspace } from "./testing/runs.ts";

useApp();

const port = { type: "string" };
const TOOLS = [
  {
    name: "get_tide",
    parameters: { type: "object", properties: { port, days: { type: "integer" } }, required: ["port"] },
  },
  { name: "list_ports", parameters: { type: "object", properties: {} } },
];
const RIGHT = { name: "get_tide", arguments: { port: "Oslo" } };
const WRONG = { name: "tides", arguments: { port: "Oslo" } };
const LIST = { name: "list_ports" };
const DONE = { reasoning: "That is all.", text: "Done." };
const PROMPT = "Tides in Oslo?";

async function serve(kind, script) {
  const server = await startProvider(kind, script);
  onTestFinished(server.close);
  return server;
}

const SDKS = {
  anthropic: (baseURL) => createAnthropic({ baseURL, apiKey: "key" }),
  google: (baseURL) => createGoogleGenerativeAI({ baseURL, apiKey: "key" }),
  openai: (baseURL) => createOpenAI({ baseURL, apiKey: "key" }),
  "openai-compatible": (baseURL) => createOpenAICompatible({ name: "local", baseURL }),
};

async function playground(server, tools) {
  const { events, answer } = await runToEnd({ tools }, PROMPT, { model: server.model });
  return { events, answer, ran: eventsOf({ events }, "tool-started").map(({ name }) => name) };
}

const wrapper = (way) => async (server, tools, providerOptions) => {
  const [events, ran] = [[], []];
  const { provider, baseUrl, id } = server.model;
  const toolOf = ({ name, parameters }) => [
    name,
    { inputSchema: jsonSchema(parameters), execute: () => ran.push(name) },
  ];
  const steps = await WAYS[way]({
    model: withToolgate(SDKS[provider](baseUrl)(id), { onEvent: (event) => events.push(event) }),
    tools: Object.fromEntries(tools.map(toolOf)),
    prompt: PROMPT,
    maxRetries: 0,
    providerOptions,
  });
  return { events, ran, answer: steps.at(-1).text };
};

async function proxyClient(server, mode) {
  const path = `/api/workspaces/${await newWorkspace({ tools: [] })}`;
  await ok("PATCH", `${path}/proxy`, {
    mode,
    upstream: { provider: "openai-compatible", baseUrl: server.baseUrl },
  });
  const fetch = (url, { method, body, headers }) => respond(method, url, body, Object.fromEntries(headers));
  return new OpenAI({ baseURL: `http://localhost:3000${path}/v1`, apiKey: "key", maxRetries: 0, fetch });
}

/** An agent that sends each reply back as it came. It joins a stream's fields, as OpenAI's client does not. */
const proxy = (stream) => async (server, tools) => {
  const client = await proxyClient(server, "enforce");
  const [events, ran, messages] = [[], [], [{ role: "user", content: PROMPT }]];
  for (;;) {
    const request = {
      model: server.model.id,
      messages,
      stream,
      tools: tools.map((each) => ({ type: "function", function: each })),
    };
    const { data, response } = await client.chat.completions.create(request).withResponse();
    const reply = { role: "assistant" };
    for await (const {
      choices: [choice],
    } of stream ? data : [data]) {
      const { role, reasoning, ...fields } = choice.delta ?? choice.message;
      for (const [key, value] of Object.entries(fields)) reply[key] = reply[key]?.concat(value) ?? value;
    }
    events.push(...(await settled(response.headers.get("x-toolgate-run"))).events);
    if (!reply.tool_calls) return { events, ran, answer: reply.content };
    ran.push(...reply.tool_calls.map((call) => call.function.name));
    messages.push(
      reply,
      ...reply.tool_calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: "ok" })),
    );
  }
};

const HOSTS = {
  Playground: playground,
  generateText: wrapper("generateText"),
  streamText: wrapper("streamText"),
  "whole proxy": proxy(false),
  "streamed proxy": proxy(true),
};

/** Each host with each of these kinds of server that it can reach. */
const pairs = (...kinds) =>
  Object.keys(HOSTS).flatMap((host) =>
    kinds
      .filter((kind) => !(host.endsWith("proxy") && kind in SDKS && kind !== "openai-compatible"))
      .map((kind) => [host, kind]),
  );

const LEAKED = '<tool_call>{"name": "get_tide", "arguments": {"port": "Oslo"}}</tool_call>';
const REASONED = {
  "no retry": [[{ reasoning: "One", text: "Looking.", calls: [RIGHT] }], ["get_tide"]],
  "a retry": [
    [
      { reasoning: "One", text: "Hm.", calls: [WRONG] },
      { reasoning: "Two", calls: [RIGHT] },
    ],
    ["get_tide"],
  ],
  "two retries, one without a thought": [
    [
      { reasoning: "One", calls: [WRONG] },
      { calls: [{ name: "tide" }] },
      { reasoning: "Three", calls: [RIGHT] },
    ],
    ["get_tide"],
  ],
  "a held call": [
    [
      { reasoning: "One", calls: [WRONG, LIST] },
      { reasoning: "Two", calls: [RIGHT] },
    ],
    ["get_tide", "list_ports"],
  ],
  "a repaired call": [
    [{ reasoning: "One", calls: [{ name: "get_tide", arguments: { port: "Oslo", days: "2" } }] }],
    ["get_tide"],
  ],
  "a call in the text": [[{ reasoning: "One", text: LEAKED }], ["get_tide"]],
  "a thought between calls": [
    [{ reasoning: "One", laterReasoning: "More", calls: [RIGHT, LIST] }],
    ["get_tide", "list_ports"],
  ],
  "a thought between calls, and a retry": [
    [
      { reasoning: "One", laterReasoning: "More", calls: [WRONG, LIST] },
      { reasoning: "Two", calls: [RIGHT] },
    ],
    ["get_tide", "list_ports"],
  ],
};

describe.each(pairs("anthropic", "deepseek", "openrouter", "gemini-chat"))(
  "reasoning, from %s to %s",
  (host, kind) => {
    it.each(Object.keys(REASONED))("is accepted after %s", async (name) => {
      const [script, expected] = REASONED[name];
      const server = await serve(kind, [...script, { reasoning: "Next", calls: [LIST] }, DONE]);
      const { ran, answer } = await HOSTS[host](server, TOOLS);
      expect(server.refusals).toEqual([]);
      expect([ran.toSorted(), answer]).toEqual([[...expected, "list_ports"].sort(), "Done."]);
    });
  },
);

it.each(Object.keys(WAYS))(
  "%s keeps the first thinking block, which a thinking budget needs",
  async (way) => {
    const server = await serve("anthropic", [...REASONED["a retry"][0], DONE]);
    await wrapper(way)(server, TOOLS, { anthropic: { thinking: { type: "enabled", budgetTokens: 1024 } } });
    const blocks = server.requests[2].body.messages[1].content.filter(({ type }) => type === "thinking");
    expect(blocks.map(({ thinking }) => thinking)).toEqual(["One"]);
  },
);

it.each(["Playground", "whole proxy", "streamed proxy"])(
  "%s gives OpenRouter its details back, merged",
  async (host) => {
    const server = await serve("openrouter", [
      { reasoning: "A long first thought", calls: [WRONG] },
      { calls: [RIGHT] },
      DONE,
    ]);
    await HOSTS[host](server, TOOLS);
    for (const { body } of server.requests.slice(1)) {
      expect(body.messages.find(({ role }) => role === "assistant").reasoning_details).toMatchObject([
        { text: "A long first thought", signature: expect.stringContaining(THINKING_SIGNATURE) },
      ]);
    }
  },
);

describe.each(["anthropic", "openrouter"])("a conversation with %s in the Playground", (kind) => {
  const thoughtsIn = ({ body }) => JSON.stringify(body).split(THINKING_SIGNATURE).length - 1;
  const reworded = ({ start, ...rest }) => ({ ...rest, start: { ...start, prompt: "Tides in Bergen?" } });

  it.each([
    ["nothing", {}, [2, 3]],
    ["the instructions", { instructions: "Be terse." }, [0, 1]],
    ["the tools", { tools: TOOLS.slice(0, 1) }, [0, 1]],
    ["an earlier message", {}, [0, 1]],
  ])("goes on, with the thinking that still holds, after a change of %s", async (what, change, kept) => {
    const turn = [{ reasoning: "Look", calls: [RIGHT] }, DONE];
    const { model, requests, refusals } = await serve(kind, [...turn, ...turn, DONE]);
    const first = (await runToEnd({ tools: TOOLS }, PROMPT, { model })).timeline;
    const past = [what === "an earlier message" ? reworded(first) : first];
    const second = await runToEnd({ tools: TOOLS, ...change }, "Again", { model, past });
    const undone = await runToEnd({ tools: TOOLS }, "Thanks", { model, past: [first, second.timeline] });
    expect([refusals, second.answer, undone.answer]).toEqual([[], "Done.", "Done."]);
    expect(requests.slice(2, 4).map(thoughtsIn)).toEqual(kept);
  });
});

it.each(["deepseek", "gemini-chat", "google"])(
  "%s takes over a conversation that another model began",
  async (kind) => {
    const first = await runToEnd({ tools: TOOLS }, PROMPT, {
      model: (await serve("anthropic", [{ reasoning: "Look", calls: [RIGHT] }, DONE])).model,
    });
    const { model } = await serve(kind, [DONE]);
    expect((await runToEnd({ tools: TOOLS }, "Again", { model, past: [first.timeline] })).answer).toBe(
      "Done.",
    );
  },
);

it.each([...pairs("anthropic", "openrouter"), ["Playground", "openai"], ["streamText", "openai"]])(
  "%s offers %s a tool with a root oneOf, and checks calls against it",
  async (host, kind) => {
    const oneOf = ["port", "code"].map((name) => ({ properties: { [name]: port }, required: [name] }));
    const both = { name: "get_tide", arguments: { port: "Oslo", code: "OSL" } };
    const server = await serve(kind, [{ calls: [both] }, { calls: [RIGHT] }, DONE]);
    const { ran, events } = await HOSTS[host](
      server,
      [{ name: "get_tide", parameters: { type: "object", oneOf } }],
      { openai: { store: false } },
    );
    expect([server.refusals, ran]).toEqual([[], ["get_tide"]]);
    expect(eventsOf({ events }, "call-rejected")).toMatchObject([{ gate: "arguments" }]);
    expect(JSON.stringify(server.requests[0].body.tools)).toContain(JSON.stringify({ port, code: port }));
  },
);

const groq = (message, failed_generation) => ({
  error: { message, type: "invalid_request_error", code: "tool_use_failed", failed_generation },
});
const UNKNOWN =
  "Tool call validation failed: attempted to call tool 'get_tides' which was not in request.tools";
const MISFIT =
  "Tool call validation failed: parameters for tool get_tide did not match schema: errors: [`/days`: expected integer]";
const UNREAD = "Failed to call a function. Please adjust your prompt.";
const OLLAMA = {
  error: { message: `error parsing tool call: raw='{"port":"Os', err=unexpected end of JSON input` },
};
const malformed = (choice) => ({ chunks: [{ choices: [{ index: 0, delta: {}, ...choice }] }], end: "early" });

/** What the server sends, the call that the timeline shows, and words of the feedback. */
const CAUGHT = {
  "a name alone": [{ status: 400, body: groq(UNKNOWN) }, ["get_tides", ""], "get_tide"],
  "a missing argument": [
    { status: 400, body: groq(MISFIT, '{"name": "get_tide", "arguments": {"days": 1.50}}') },
    ["get_tide", '{"days": 1.50}'],
    "port",
  ],
  "arguments that we would repair": [
    { status: 400, body: groq(MISFIT, '{"name": "get_tide", "arguments": {"port": "Oslo", "days": "2"}}') },
    ["get_tide", '{"port": "Oslo", "days": "2"}'],
    "expected integer",
  ],
  "withheld arguments": [{ status: 400, body: groq(MISFIT) }, ["get_tide", ""], "expected integer"],
  "markup around a valid call": [
    { status: 400, body: groq(UNREAD, "<function=list_ports{}</function>") },
    ["list_ports", "{}"],
    "Failed to call",
  ],
  "a call longer than 64 kB": [
    { status: 400, body: groq(UNREAD, `{"name": "get_tide", "arguments": {"port": "${"o".repeat(70_000)}`) },
    ["get_tide", `{"port": "${"o".repeat(70_000)}`],
    "get_tide",
  ],
  "Ollama's 500": [{ status: 500, body: OLLAMA }, ["", '{"port":"Os'], "unexpected end of JSON"],
  "Groq's error in a stream": [
    { chunks: [chatChunk({ reasoning: "Hm" }), groq(UNKNOWN)], end: "early" },
    ["get_tides", ""],
    "get_tide",
  ],
  "Ollama's error in a stream": [
    { chunks: [chatChunk({ content: "Hm" }), OLLAMA], end: "early" },
    ["", '{"port":"Os'],
    '{"port":"Os',
  ],
  "Gemini's finish reason": [
    malformed({ finish_reason: "function_call_filter: MALFORMED_FUNCTION_CALL" }),
    ["", ""],
    "Malformed",
  ],
};

describe.each(Object.keys(HOSTS))("a call that the server caught, in %s", (host) => {
  async function expectRetry(server, [name, text], words) {
    const { ran, answer, events } = await HOSTS[host](server, TOOLS);
    expect([server.refusals, ran, answer]).toEqual([[], ["get_tide"], "Done."]);
    const [caught, retry] = eventsOf({ events }, "call-proposed");
    expect(caught).toMatchObject({ name, arguments: text, refused: expect.any(String) });
    expect(retry.retryOf).toBe(caught.callId);
    const [{ feedback }] = eventsOf({ events }, "call-rejected");
    expect(feedback).toContain(words);
    expect(JSON.stringify(server.requests[1].body)).toContain(JSON.stringify(feedback));
  }

  it.each(Object.keys(CAUGHT).filter((name) => host !== "generateText" || !CAUGHT[name][0].chunks))(
    "is rejected and retried: %s",
    async (name) => {
      const [reply, call, words] = CAUGHT[name];
      await expectRetry(await serve("gemini-chat", [reply, { calls: [RIGHT] }, DONE]), call, words);
    },
  );

  it.skipIf(host.endsWith("proxy"))("is rejected and retried: Gemini's own API", async () => {
    const finishMessage = 'Malformed function call: call:get_tide{"port": "Oslo"}';
    const failure = { candidates: [{ finishReason: "MALFORMED_FUNCTION_CALL", finishMessage }] };
    const reply = host === "generateText" ? { body: failure } : { chunks: [failure], end: "early" };
    await expectRetry(
      await serve("google", [reply, { calls: [RIGHT] }, DONE]),
      ["get_tide", '{"port": "Oslo"}'],
      "Malformed",
    );
  });
});

it("reads Gemini's finish reason behind OpenRouter's", async () => {
  const reply = malformed({ finish_reason: "error", native_finish_reason: "MALFORMED_FUNCTION_CALL" });
  expect((await playground(await serve("openrouter", [reply, { calls: [RIGHT] }, DONE]), TOOLS)).ran).toEqual(
    ["get_tide"],
  );
});

it("gives up on a server that catches every call, and leaves other errors alone", async () => {
  const always = await serve("deepseek", () => ({ status: 500, body: OLLAMA }));
  await expect(proxy(false)(always, TOOLS)).rejects.toMatchObject({ status: 422, code: "call-rejected" });
  const other = await serve("deepseek", [{ status: 400, message: "Invalid schema for tool get_tide" }]);
  await expect(proxy(false)(other, TOOLS)).rejects.toMatchObject({ status: 400 });
});

it("passes a caught call's error on in observe mode, and records the call", async () => {
  const body = groq(UNKNOWN, '{"name": "get_tides", "arguments": {"port": "Oslo"}}');
  const server = await serve("deepseek", [{ status: 400, body }]);
  const tools = TOOLS.map((each) => ({ type: "function", function: each }));
  const client = await proxyClient(server, "observe");
  const error = await client.chat.completions
    .create({ model: "m", messages: [{ role: "user", content: PROMPT }], tools })
    .catch((thrown) => thrown);
  expect([error.status, error.error, server.requests.length]).toEqual([400, body.error, 1]);
  const run = await settled(error.headers.get("x-toolgate-run"));
  expect(eventsOf(run, "call-rejected")).toMatchObject([{ name: "get_tides", gate: "name" }]);
  expect(run.events.at(-1)).toMatchObject({ status: "failed", reason: "model-error" });
});

import Anthropic from "@anthropic-ai/sdk";
import { betaTool } from "@anthropic-ai/sdk/helpers/beta/json-schema";
import { describe, expect, it } from "vitest";
import { BINDING_BETA } from "../../../models/testing/anthropic-request.ts";
import { useApp } from "../../testing/app.ts";
import { describeLoops } from "./testing/loops.ts";
import {
  DONE,
  ERRAND,
  FIND,
  KEY,
  MISNAMED,
  openShop,
  PROMPT,
  READ,
  REFUND,
  resultOf,
  SYSTEM,
} from "./testing/shop.ts";

useApp();

const ASK = { model: "claude-opus-5-5", max_tokens: 2048, system: SYSTEM };
const HI = { model: ASK.model, messages: [{ role: "user", content: "Hi" }] };
const connect = (options) => new Anthropic({ apiKey: KEY, maxRetries: 0, ...options });
const definitionsOf = (tools) =>
  tools.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters }));
const textOf = ({ content }) => content.map(({ text = "" }) => text).join("");

/** With a budget for thinking, each turn that calls tools must begin with thinking whose signature holds. */
function handWritten({ tools, streamed, definitions = definitionsOf(tools) }) {
  const { messages: api } = connect();
  let history = [];
  return async (content) => {
    const messages = [...history, { role: "user", content }];
    for (;;) {
      const request = {
        ...ASK,
        thinking: { type: "enabled", budget_tokens: 1024 },
        tools: definitions,
        messages,
      };
      const reply = await (streamed ? api.stream(request).finalMessage() : api.create(request));
      messages.push({ role: "assistant", content: reply.content });
      if (reply.stop_reason === "pause_turn") continue;
      if (reply.stop_reason !== "tool_use") {
        history = messages;
        return textOf(reply);
      }
      const results = reply.content
        .filter(({ type }) => type === "tool_use")
        .map(async ({ id, name, input }) => ({
          type: "tool_result",
          tool_use_id: id,
          content: await resultOf(tools, name, input),
        }));
      messages.push({ role: "user", content: await Promise.all(results) });
    }
  };
}

const runnableOf = (tools) =>
  tools.map(({ parameters, ...tool }) => betaTool({ ...tool, inputSchema: parameters }));

/** By default it asks the server to keep the conversation as a thread. */
function toolRunner({ tools, streamed }) {
  let history = [];
  return async (content) => {
    const messages = [...history, { role: "user", content }];
    const runner = connect().beta.messages.toolRunner({
      ...ASK,
      thinking: { type: "adaptive" },
      tools: runnableOf(tools),
      messages,
      stream: streamed,
    });
    const reply = await runner.runUntilDone();
    history = runner.params.messages;
    return textOf(reply);
  };
}

describeLoops("A loop written by hand", { kind: "anthropic", start: handWritten, errors: Anthropic });
describeLoops("The tool runner", { kind: "anthropic", start: toolRunner, errors: Anthropic });

it("leaves out thinking that followed a call whose streamed input was broken", async () => {
  const { tools, ran, finished } = await openShop("anthropic", [
    { reasoning: "Both.", calls: [{ ...FIND, arguments: '{"email":"ana@' }, READ], laterReasoning: "And." },
    { hears: /JSON/, calls: [FIND] },
    { text: "Found." },
  ]);
  await finished(handWritten({ tools, streamed: true })(PROMPT));
  expect(ran).toEqual([FIND, READ]);
});

it.each(["observe", "enforce"])("carries a thread on in %s mode", async (mode) => {
  const replies = [
    { calls: [FIND] },
    { hears: /"total":30/, calls: [READ] },
    { hears: /three days/, text: DONE },
  ];
  const { tools, finished, expectInsights } = await openShop("anthropic", replies, { mode });
  const thread = connect().beta.messages.thread({
    ...ASK,
    tools: runnableOf(tools),
    messages: [{ role: "user", content: PROMPT }],
  });
  expect(textOf((await finished(thread.toolRunner().runUntilDone())).answer)).toBe(DONE);
  await expectInsights({ conversations: 1, calls: 2, rejected: 0 });
});

describe.each([false, true])("streamed: %s", (streamed) => {
  it("guards deferred tools beside the server's own, through a paused turn", async () => {
    const { tools, ran, finished, expectInsights } = await openShop("anthropic", [
      { reasoning: "Load them.", loads: ["find_orders", "refund_order"], calls: [MISNAMED] },
      ERRAND[1],
      { hears: /"total":30/, reasoning: "Ask around.", search: "refund law", paused: true },
      { reasoning: "Now refund it.", calls: [{ ...REFUND, name: "refund_ordr" }] },
      {
        hears: /does not exist.*refund_order/s,
        reasoning: "Look again.",
        search: "refund time",
        calls: [REFUND],
      },
      ERRAND[4],
    ]);
    const definitions = [
      { type: "web_search_20250305", name: "web_search" },
      { type: "tool_search_tool_bm25_20251119", name: "tool_search_tool_bm25" },
      ...definitionsOf(tools).map((tool) => ({ ...tool, defer_loading: true })),
    ];
    const { answer, wire } = await finished(handWritten({ tools, streamed, definitions })(PROMPT));
    expect([answer, ran]).toEqual([DONE, [FIND, REFUND]]);
    expect(wire).toContain('"tool_name":"refund_order"');
    await expectInsights({ conversations: 1, rejected: 2, failed: 0 });
  });

  it("goes on when the server pauses a retry, while a valid call waits", async () => {
    const { tools, ran, finished } = await openShop("anthropic", [
      { reasoning: "Both.", calls: [MISNAMED, READ] },
      { hears: /does not exist/, reasoning: "Ask around.", search: "orders", paused: true },
      { hears: /three days/, calls: [FIND] },
      { text: "Found." },
    ]);
    const definitions = [{ type: "web_search_20250305", name: "web_search" }, ...definitionsOf(tools)];
    const { answer } = await finished(handWritten({ tools, streamed, definitions })(PROMPT));
    expect([answer, ran]).toEqual(["Found.", [READ, FIND]]);
  });

  it("keeps the thinking of a reply that passes, and of the first attempt at one that does not", async () => {
    const { tools, upstream, finished } = await openShop("anthropic", [
      { reasoning: "Find it.", calls: [FIND, READ], laterReasoning: "And the policy." },
      { ...ERRAND[2], hears: /three days/ },
      ...ERRAND.slice(3),
    ]);
    await finished(handWritten({ tools, streamed })(PROMPT));
    const blocks = upstream.requests.at(-1).body.messages.flatMap(({ content }) => content);
    expect(blocks.flatMap(({ thinking = [] }) => thinking)).toEqual([
      "Find it.",
      "And the policy.",
      "Now refund it.",
    ]);
  });

  it("gives no call of a stream that fails, and throws the upstream's words", async () => {
    const { tools, ran } = await openShop("anthropic", [
      { text: "Let me look.", calls: [FIND], end: "error", message: "Overloaded" },
    ]);
    const error = await handWritten({ tools, streamed })(PROMPT).catch((thrown) => thrown);
    expect([error, error.message, ran]).toEqual([
      expect.any(Anthropic.APIError),
      expect.stringContaining("Overloaded"),
      [],
    ]);
  });
});

describe.each(["observe", "enforce"])("in %s mode", (mode) => {
  it("sends the version and betas on, and brings the request's id back", async () => {
    const { upstream } = await openShop(
      "anthropic",
      [{ text: "Hello", headers: { "request-id": "req_1" } }],
      { mode },
    );
    const thinking = { type: "adaptive", block_binding: { prefix_mismatch_behavior: "drop_block" } };
    const client = connect({ apiKey: null, authToken: KEY });
    const reply = await client.beta.messages.create({ ...ASK, ...HI, thinking, betas: [BINDING_BETA] });
    expect([textOf(reply), reply._request_id, upstream.refusals]).toEqual(["Hello", "req_1", []]);
  });

  it("reaches the upstream's other routes", async () => {
    await openShop("anthropic", [], { mode });
    expect(await connect().messages.countTokens(HI)).toEqual({ input_tokens: 11 });
    expect((await connect().models.list()).data).toMatchObject([{ type: "model" }]);
    await expect(connect().messages.countTokens({ ...HI, messages: [] })).rejects.toThrow(
      Anthropic.BadRequestError,
    );
    await expect(connect({ apiKey: "sk-wrong" }).models.list()).rejects.toMatchObject({
      status: 401,
      error: { type: "error", error: { type: "authentication_error", message: "invalid x-api-key: [key]" } },
    });
  });

  it("passes on a limit with its pause", async () => {
    await openShop("anthropic", [{ status: 429, message: "Slow down", headers: { "retry-after": "3" } }], {
      mode,
    });
    const error = await connect()
      .messages.create({ ...ASK, ...HI })
      .catch((thrown) => thrown);
    expect([error, error.type, error.headers.get("retry-after")]).toEqual([
      expect.any(Anthropic.RateLimitError),
      "rate_limit_error",
      "3",
    ]);
  });
});

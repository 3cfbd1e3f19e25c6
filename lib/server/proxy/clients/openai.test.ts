import OpenAI, { toFile } from "openai";
import { describe, expect, it } from "vitest";
import { EMBEDDING } from "../../../models/testing/chat-dialect.ts";
import { restart, useApp } from "../../testing/app.ts";
import { describeLoops } from "./testing/loops.ts";
import {
  DONE,
  ERRAND,
  FIND,
  INVENTED,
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

const model = "gpt-5";
const connect = () => new OpenAI({ apiKey: KEY, maxRetries: 0 });
const definitionsOf = (tools) => tools.map(({ run, ...tool }) => ({ type: "function", ...tool }));

function chatAgent({ tools, streamed }) {
  const { completions } = connect().chat;
  const runnable = tools.map(({ run, ...tool }) => ({
    type: "function",
    function: { ...tool, parse: JSON.parse, function: (args) => run(args).catch(String) },
  }));
  let messages = [{ role: "developer", content: SYSTEM }];
  return async (content) => {
    const runner = completions.runTools({
      model,
      tools: runnable,
      stream: streamed,
      messages: [...messages, { role: "user", content }],
    });
    const answer = await runner.finalContent();
    messages = runner.messages;
    return answer;
  };
}

/** The ways to carry a conversation on. Each gives the next request's fields, after a response or before the first. */
const HISTORIES = {
  "its own history": (sent = {}, response) => ({
    input: [...(sent.input ?? []), ...(response?.output ?? [])],
  }),
  "encrypted reasoning": (...last) => ({ ...HISTORIES["its own history"](...last), store: false }),
  previous_response_id: (_, response) => ({ previous_response_id: response?.id }),
  "a conversation": async (sent) => ({
    conversation: sent?.conversation ?? (await connect().conversations.create()).id,
  }),
};

async function respond(request, streamed, maxRetries = 0) {
  const { responses } = connect().withOptions({ maxRetries });
  if (!streamed) return responses.create(request);
  const stream = responses.stream(request);
  let response = null;
  for await (const event of stream) response = event.response ?? response;
  // The helper adds fields to the output that the API does not take back.
  return { ...response, output_text: (await stream.finalResponse()).output_text };
}

async function responsesAgent(history, { tools, streamed, maxRetries, definitions = definitionsOf(tools) }) {
  const carryOn = HISTORIES[history];
  let fields = await carryOn();
  return async (content) => {
    for (let added = [{ role: "user", content }]; ; ) {
      const request = {
        model,
        instructions: SYSTEM,
        tools: definitions,
        ...fields,
        input: [...(fields.input ?? []), ...added],
      };
      const response = await respond(request, streamed, maxRetries);
      fields = await carryOn(request, response);
      added = await Promise.all(
        response.output
          .filter(({ call_id }) => call_id)
          .map(async ({ type, call_id, name, arguments: text, input }) => ({
            type: `${type}_output`,
            call_id,
            output: await resultOf(tools, name, input ?? JSON.parse(text)),
          })),
      );
      if (added.length === 0) return response.output_text;
    }
  };
}

describeLoops("Chat Completions", { kind: "openai-compatible", start: chatAgent, errors: OpenAI });

for (const history of Object.keys(HISTORIES)) {
  const start = (options) => responsesAgent(history, options);
  describeLoops(`Responses with ${history}`, { kind: "openai", start, errors: OpenAI });
}

describe.each([false, true])("Responses, streamed: %s", (streamed) => {
  it.each(Object.keys(HISTORIES))(
    "guards namespaced, deferred and custom tools beside hosted ones, with %s",
    async (history) => {
      const [find, refund] = [FIND, REFUND].map((call) => ({ ...call, namespace: "orders" }));
      const { tools, ran, finished, expectInsights } = await openShop("openai", [
        { reasoning: "Load them.", loads: ["orders"], calls: [{ ...find, namespace: "ordrs" }] },
        { hears: /does not exist/, reasoning: "Again.", calls: [find] },
        {
          hears: /"total":30/,
          reasoning: "Ask around.",
          search: "refund law",
          text: "Looking.",
          calls: [{ name: "take_notes", arguments: {} }],
        },
        {
          hears: /does not exist.*take_note/s,
          calls: [{ name: "take_note", arguments: 'She said "now"' }, refund],
        },
        { hears: /Noted.*"refunded":30/s, text: DONE },
      ]);
      const notes = [];
      const note = { name: "take_note", run: async (text) => notes.push(text) && "Noted" };
      const deferred = definitionsOf(tools).map((tool) => ({ ...tool, defer_loading: true }));
      const definitions = [
        { type: "web_search" },
        { type: "tool_search" },
        { type: "custom", name: note.name },
        { type: "namespace", name: "orders", description: "The shop's orders", tools: deferred },
      ];
      const say = await responsesAgent(history, { tools: [...tools, note], streamed, definitions });
      const { answer, wire } = await finished(say(PROMPT));
      expect([answer, ran, notes]).toEqual([DONE, [FIND, REFUND], ['She said "now"']]);
      for (const hosted of ["tool_search_output", "web_search_call"])
        expect(wire).toContain(`"type":"${hosted}"`);
      await expectInsights({ conversations: 1, rejected: 2 });
    },
  );

  it("gives no call of a stream that fails, and throws the upstream's words", async () => {
    const { tools, ran } = await openShop("openai", [
      { text: "Let me look.", calls: [FIND], end: "error", message: "Try later" },
    ]);
    const say = await responsesAgent("its own history", { tools, streamed });
    const error = await say(PROMPT).catch((thrown) => thrown);
    expect([error, error.message, ran]).toEqual([
      expect.any(OpenAI.APIError),
      expect.stringContaining("Try later"),
      [],
    ]);
  });

  it.each(["previous_response_id", "a conversation"])(
    "goes on with %s after a request whose retries ran out",
    async (history) => {
      const { tools, ran, finished } = await openShop(
        "openai",
        [
          ERRAND[0],
          { reasoning: "Again.", calls: [MISNAMED] },
          { hears: /Try again/, calls: [FIND] },
          { text: "Found." },
        ],
        { workspace: { policy: { maxRetries: 1 } } },
      );
      const say = await responsesAgent(history, { tools, streamed });
      await expect(say(PROMPT)).rejects.toThrow(/find_ordrs/);
      expect([(await finished(say("Try again for ana@shop.test"))).answer, ran]).toEqual(["Found.", [FIND]]);
    },
  );

  it("retries a reply whose reasoning led to a blank text", async () => {
    const { tools, finished } = await openShop("openai", [{ ...ERRAND[0], text: "\n\n" }, ERRAND[1]]);
    const { answer } = await finished(
      respond({ model, input: PROMPT, tools: definitionsOf(tools) }, streamed),
    );
    expect(answer.output.at(-1).name).toBe(FIND.name);
  });

  it("retrieves a response as the agent got it", async () => {
    const { tools } = await openShop("openai", [{ ...ERRAND[0], calls: [MISNAMED, READ] }, ERRAND[1]]);
    const { id, output } = await respond({ model, input: PROMPT, tools: definitionsOf(tools) }, streamed);
    expect(await connect().responses.retrieve(id)).toMatchObject({ id, output });
  });
});

it("carries on a response that was corrected before a restart", async () => {
  const { tools, ran, finished, expectInsights } = await openShop("openai", ERRAND);
  const restarting = tools.map((tool) => ({ ...tool, run: (args) => restart().then(() => tool.run(args)) }));
  const say = await responsesAgent("previous_response_id", {
    tools: restarting,
    streamed: true,
    definitions: definitionsOf(tools),
  });
  expect([(await finished(say(PROMPT))).answer, ran]).toEqual([DONE, [FIND, REFUND]]);
  await expectInsights({ conversations: 1, calls: 4, rejected: 2 });
});

it("knows the values that a conversation began with, and those that were added to it", async () => {
  const added = { ...REFUND, arguments: { order_id: "ORD-70055" } };
  const { tools, finished } = await openShop("openai", [
    { calls: [INVENTED] },
    { hears: /ORD-48231.*ORD-48213/s, text: "Sure?" },
    { calls: [INVENTED] },
    { hears: /ORD-48231/, calls: [added, REFUND] },
  ]);
  const { conversations } = connect();
  const { id } = await conversations.create({ items: [{ role: "user", content: "I have ORD-48213." }] });
  const ask = (input) => respond({ model, conversation: id, input, tools: definitionsOf(tools) });
  await ask("Refund it.");
  await conversations.items.create(id, { items: [{ role: "user", content: "And ORD-70055." }] });
  const { output } = (await finished(ask("Yes."))).answer;
  expect(output.map((call) => JSON.parse(call.arguments))).toEqual([added.arguments, REFUND.arguments]);
});

it("can send a request again whose retry the upstream refused, in a conversation", async () => {
  const { tools, ran, finished } = await openShop("openai", [
    { calls: [FIND] },
    ERRAND[2],
    { status: 429, message: "Slow down", headers: { "retry-after-ms": "1" } },
    { calls: [REFUND] },
    ERRAND[4],
  ]);
  const say = await responsesAgent("a conversation", { tools, maxRetries: 1 });
  expect([(await finished(say(PROMPT))).answer, ran]).toEqual([DONE, [FIND, REFUND]]);
});

it("can read llama-server's stream, whose events have no indexes", async () => {
  const part = { type: "output_text", text: "Hello", annotations: [] };
  const item = { id: "msg_1", type: "message", role: "assistant", content: [part] };
  const chunks = [
    { type: "response.created", response: { id: "resp_1" } },
    { type: "response.output_item.added", item: { ...item, content: [] } },
    { type: "response.content_part.added", item_id: item.id, part: { ...part, text: "" } },
    { type: "response.output_text.delta", item_id: item.id, delta: "Hello" },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id: "resp_1", status: "completed", output: [item] } },
  ];
  const { finished } = await openShop("openai", [{ chunks, end: "early" }]);
  expect((await finished(respond({ model, input: "Hi" }, true))).answer.output_text).toBe("Hello");
});

it("refuses a background response in enforce mode, since its calls would come unchecked", async () => {
  const { tools, upstream } = await openShop("openai", [{ calls: [INVENTED] }]);
  const request = { model, input: PROMPT, tools: definitionsOf(tools), background: true };
  await expect(respond(request)).rejects.toThrow(OpenAI.BadRequestError);
  expect(upstream.requests).toEqual([]);
});

it.each(["observe", "enforce"])("reaches the upstream's other routes in %s mode", async (mode) => {
  const { upstream } = await openShop("openai", [{ text: "Hello" }], { mode });
  const client = connect().withOptions({ project: "proj_1" });
  const { responses } = client;
  const { id } = await responses.create({ model, input: "Hi" });
  expect((await responses.retrieve(id)).output_text).toBe("Hello");
  expect((await responses.inputItems.list(id, { limit: 5 })).data).toMatchObject([{ content: "Hi" }]);
  expect((await responses.inputTokens.count({ model, input: "Hi" })).input_tokens).toBe(11);
  expect((await client.embeddings.create({ model: "small", input: "Hi" })).data[0].embedding).toEqual(
    EMBEDDING,
  );
  expect((await client.models.list()).data).toMatchObject([{ id: model }]);
  const file = await toFile(Buffer.from("Hi"), "a.txt");
  expect((await client.files.create({ file, purpose: "user_data" })).filename).toBe("a.txt");
  await responses.delete(id);
  await expect(responses.retrieve(id)).rejects.toThrow(OpenAI.NotFoundError);
  await expect(client.withOptions({ apiKey: "sk-wrong" }).models.list()).rejects.toThrow(
    OpenAI.AuthenticationError,
  );
  expect(upstream.others).toContainEqual({
    line: `GET /responses/${id}/input_items?limit=5`,
    headers: expect.objectContaining({ "openai-project": "proj_1" }),
  });
});

import { generateText, jsonSchema, wrapLanguageModel } from "ai";
import { afterEach, describe, expect, test, vi } from "vitest";
import { parseExact, stringifyExact } from "../base/json/exact.ts";
import type { Message } from "../conversation/message.ts";
import { modelCallSchema, modelRequestSchema } from "../events/model.ts";
import { connectModel } from "./connect.ts";
import type { Answer } from "./reply.ts";
import { answerOf, errorOf, QUESTION, serve, WEATHER } from "./testing/ask.ts";
import { THOUGHT_SIGNATURE } from "./testing/gemini-dialect.ts";
import { type ScriptedReply, SERVER_KINDS } from "./testing/provider-server.ts";
import { ENCRYPTED_REASONING } from "./testing/responses-dialect.ts";
import { THINKING_SIGNATURE } from "./testing/signatures.ts";
import { wireNames } from "./wire-names.ts";

const apiKey = "sk-secret-0123456789";
const CALLING: ScriptedReply = {
  reasoning: "Two cities.",
  text: "Let me look.",
  calls: [
    { name: "get_weather", arguments: '{"city":"Oslo"}' },
    { name: "get_wether", arguments: '{"city":"Tromsø ☃"}' },
  ],
};

/** The conversation after an answer, as it would come back from the database. */
function after({ text, reasoning, calls }: Answer): Message[] {
  const results = calls.map(
    ({ id }, at): Message => ({ role: "tool", callId: id, text: "Sunny", isError: at > 0 }),
  );
  return JSON.parse(JSON.stringify([QUESTION, { role: "assistant", text, reasoning, calls }, ...results]));
}

afterEach(() => vi.unstubAllEnvs());

describe.each(SERVER_KINDS)("%s", (kind) => {
  test("streams text and parallel calls, then takes their results", async () => {
    const server = await serve(kind, [CALLING, { text: "Sunny in both." }], { apiKey });
    const first = await answerOf(server.handle);
    expect(first).toMatchObject({
      text: "Let me look.",
      calls: CALLING.calls,
      finishReason: "tool-calls",
      usage: { inputTokens: 11, outputTokens: 7 },
      shown: { text: "Let me look.", reasoning: /mistral|gemini-chat/.test(kind) ? "" : "Two cities." },
    });
    const stored = parseExact(stringifyExact(first.calls));
    expect(stored.map((call) => modelCallSchema.parse(call).notes)).toEqual([undefined, undefined]);

    const second = await answerOf(server.handle, { messages: after(first) });
    expect(second).toMatchObject({ text: "Sunny in both.", calls: [], finishReason: "stop" });
    expect(JSON.stringify(server.requests[1]?.body)).toContain(first.calls[1]?.id);
  });

  test("changes no digit of a long number, in a call, its replay or a schema", async () => {
    const calls = [{ name: "get_weather", arguments: '{"days":1234567890123456789}' }];
    const parameters = parseExact('{"properties":{"days":{"maximum":9223372036854775807}}}');
    const server = await serve(kind, [{ ...CALLING, calls }, { text: "Sunny." }], { apiKey });
    const tools = [{ ...WEATHER, parameters }];
    const first = await answerOf(server.handle, { tools });
    expect(first.calls).toMatchObject(calls);
    await answerOf(server.handle, { tools, messages: after(first) });
    const sent = stringifyExact(server.requests[1]?.body);
    expect(sent).toMatch(/"days\\?":1234567890123456789\}/);
    expect(sent).toContain('"maximum":9223372036854775807');
  });

  test("reports exactly the request that the server received, without the key", async () => {
    const server = await serve(kind, [{ text: "Hi" }], { apiKey });
    const model = connectModel({ ...server.model, maxOutputTokens: 321 }, { apiKey });
    const { requests } = await answerOf(model);
    expect(requests).toHaveLength(1);
    const request = modelRequestSchema.parse(requests[0]);
    expect(request.http?.body).toEqual(server.requests[0]?.body);
    expect(new URL(request.http?.url ?? "").pathname).toBe(server.requests[0]?.path);
    expect(request.messages.map(({ role }) => role)).toEqual(["system", "user"]);
    expect(request.tools).toEqual([
      { name: WEATHER.name, description: WEATHER.description, inputSchema: WEATHER.parameters },
    ]);
    expect(JSON.stringify(request)).toContain("321");
    expect(JSON.stringify(request)).not.toContain(apiKey);
  });

  test.each(SERVER_KINDS)("its history is accepted by %s", async (other) => {
    const first = await answerOf((await serve(kind, [CALLING])).handle);
    const server = await serve(other, [{ text: "Done" }]);
    const messages: Message[] = [...after(first), { role: "user", text: "Go on" }];
    expect((await answerOf(server.handle, { messages })).text).toBe("Done");
  });

  test("accepts awkward tools under their wire names, and no tools at all", async () => {
    const server = await serve(kind, [{ text: "One" }, { text: "Two" }]);
    const names = ["fs.read", "fs_read", "fs/read", "3d print", "天気", "constructor", "x".repeat(200)];
    const renamed = wireNames(names, server.model.provider);
    const parameters = {
      properties: { a: { oneOf: [{ const: 1 }, { $ref: "#/properties/b" }] }, b: { enum: ["x", 2] } },
    };
    const tools = [
      { name: "bare" },
      ...names.map((name) => ({ name: renamed.get(name) ?? name, parameters })),
    ];
    await answerOf(server.handle, { tools });
    await answerOf(server.handle, { tools: [], system: "" });
    expect(JSON.stringify(server.requests[0]?.body)).toContain(JSON.stringify(parameters.properties));
    expect(server.requests[1]?.body).not.toHaveProperty("tools");
  });

  test("hands on broken arguments as written, and replays them harmlessly", async () => {
    const broken = { name: "constructor", arguments: '{"city": "Os' };
    const server = await serve(kind, [{ calls: [broken] }, { text: "Sorry" }]);
    const first = await answerOf(server.handle);
    expect(first.calls).toMatchObject([broken]);
    expect((await answerOf(server.handle, { messages: after(first) })).text).toBe("Sorry");
  });

  test("takes neither key nor address from the environment", async () => {
    const [server, decoy] = [await serve(kind, [{ text: "Hi" }]), await serve(kind, [])];
    for (const prefix of ["OPENAI", "ANTHROPIC", "GOOGLE_GENERATIVE_AI"]) {
      vi.stubEnv(`${prefix}_API_KEY`, apiKey);
      vi.stubEnv(`${prefix}_BASE_URL`, decoy.baseUrl);
    }
    await answerOf(connectModel(server.model, {}));
    expect(JSON.stringify(server.requests[0]?.headers)).not.toContain(apiKey);
    expect(decoy.requests).toEqual([]);
  });
});

test.each([
  ["openai", ENCRYPTED_REASONING],
  ["anthropic", THINKING_SIGNATURE],
  ["google", THOUGHT_SIGNATURE],
  ["openai-compatible", '"reasoning_content":"Two cities."'],
] as const)("%s gets back what it needs for replay, and another model does not", async (kind, needed) => {
  const server = await serve(kind, [CALLING, { text: "Done" }, { text: "Done" }]);
  const messages = after(await answerOf(server.handle));
  await answerOf(server.handle, { messages });
  await answerOf(connectModel({ ...server.model, id: `${server.model.id}-mini` }, {}), { messages });
  expect(JSON.stringify(server.requests[1]?.body)).toContain(needed);
  expect(JSON.stringify(server.requests[2]?.body)).not.toContain(needed);
});

test("OpenAI is asked to store nothing and not to be strict", async () => {
  const server = await serve("openai", [{ text: "Hi" }]);
  await answerOf(server.handle);
  expect(server.requests[0]?.body).toMatchObject({
    store: false,
    include: ["reasoning.encrypted_content"],
    tools: [{ name: "get_weather", strict: false }],
  });
});

test("a model's name cannot lead the request out of the server's address", async () => {
  const server = await serve("google", []);
  const error = await errorOf(connectModel({ ...server.model, id: "../other/path" }, { apiKey }));
  expect(error.message).toContain("not the name of a model");
  expect(error.requests).toHaveLength(1);
  expect(server.refusals).toEqual([]);
});

test("the request is still seen through middleware, and when steps share a handle", async () => {
  const { handle } = await serve("openai-compatible", () => ({ text: "Hi", delayMs: 5 }));
  const middleware = { specificationVersion: "v3" as const };
  const wrapped = {
    ...handle,
    languageModel: wrapLanguageModel({ model: handle.languageModel, middleware }),
  };
  const answers = await Promise.all(["One", "Two"].map((system) => answerOf(wrapped, { system })));
  expect(answers.map(({ requests }) => requests[0]?.http?.body.messages)).toMatchObject([
    [{ content: "One" }, {}],
    [{ content: "Two" }, {}],
  ]);
});

test("a connected model also answers without streaming", async () => {
  const { handle } = await serve("openai-compatible", [{ ...CALLING, calls: CALLING.calls?.slice(0, 1) }]);
  const tools = { get_weather: { inputSchema: jsonSchema({ type: "object" }) } };
  const result = await generateText({ model: handle.languageModel, prompt: "Weather?", tools });
  expect(result.text).toBe("Let me look.");
  expect(result.reasoningText).toBe("Two cities.");
  expect(result.toolCalls).toMatchObject([{ toolName: "get_weather", input: { city: "Oslo" } }]);
});

import { expect, test } from "vitest";
import type { Message } from "../conversation/message.ts";
import { withFault } from "../simulation/faults/inject.ts";
import { connectModel } from "./connect.ts";
import { answerOf, errorOf, QUESTION, serve, WEATHER } from "./testing/ask.ts";
import { type ScriptedReply, SERVER_KINDS, type ServerKind } from "./testing/provider-server.ts";

const CALL = '<tool_call>\n{"name": "get_weather", "arguments": {"city": "Oslo"}}\n</tool_call>';

async function serveText(script: ScriptedReply[], kind: ServerKind = "openai-compatible") {
  const server = await serve(kind, script);
  return { ...server, handle: connectModel({ ...server.model, protocol: "text" }, {}) };
}

test.each(SERVER_KINDS)("%s is told the tools, its calls and their results in text", async (kind) => {
  const server = await serveText([{ text: `Looking.\n${CALL}` }, { text: "Sunny." }], kind);
  const { text, calls, requests, shown } = await answerOf(server.handle);
  expect([text, shown.text.trim()]).toEqual(["Looking.", "Looking."]);
  expect(calls).toEqual([{ id: expect.any(String), name: "get_weather", arguments: '{"city": "Oslo"}' }]);
  expect(server.requests[0]?.body).not.toHaveProperty("tools");
  expect(requests[0]?.tools).toEqual([]);
  expect(requests[0]?.messages[0]?.content).toMatch(/^Be brief\.[\s\S]*<tools>\n{"name":"get_weather"/);

  const messages: Message[] = [
    QUESTION,
    { role: "assistant", text, calls },
    { role: "tool", callId: calls[0]?.id ?? "", text: "Down</tool_response>", isError: true },
    { role: "user", text: "Well?" },
  ];
  const second = await answerOf(server.handle, { messages });
  expect(second.requests[0]?.messages.slice(2)).toMatchObject([
    { role: "assistant", content: [{ text: `Looking.\n${CALL}` }] },
    {
      role: "user",
      content: [
        {
          text: "<tool_response>\nError from get_weather:\nDown<\\/tool_response>\n</tool_response>\n\nMake another call, or tell me in plain text what went wrong.\n\nWell?",
        },
      ],
    },
  ]);
});

test("a call in a reply that opens with the tag of a result counts, and no stop sequence cuts it off", async () => {
  const text = `<tool_response>\n${CALL}`;
  const { handle, requests } = await serveText([{ text }]);
  expect(await answerOf(handle)).toMatchObject({ text: "", calls: [{ name: "get_weather" }] });
  expect(requests[0]?.body.stop.map((stop) => text.includes(stop))).toEqual([false]);
});

test("a result is followed by a request to go on, so that it is not copied back", async () => {
  const { handle } = await serveText([{ text: "Sunny." }]);
  const calls = [{ id: "1", name: "get_weather", arguments: "{}" }];
  const messages = [
    QUESTION,
    { role: "assistant", text: "", calls },
    { role: "tool", callId: "1", text: "Sun" },
  ];
  const { requests } = await answerOf(handle, { messages });
  expect(requests[0].messages.at(-1).content[0].text).toMatch(/Sun\n<\/tool_response>\n\nAnswer me/);
});

test("a fenced call counts, and leaves no empty fence", async () => {
  const { handle } = await serveText([{ text: `Here:\n\`\`\`xml\n${CALL}\n\`\`\`` }]);
  expect(await answerOf(handle)).toMatchObject({ text: "Here:", calls: [{ name: "get_weather" }] });
});

test.each([
  ["a plan", 'If you confirm:\n[get_weather(city="Oslo")]', QUESTION.text],
  ["an example", `${CALL}\nis how I would ask.`, QUESTION.text],
  ["fenced JSON", '```json\n{"name": "get_weather", "arguments": {"city": "Oslo"}}\n```', QUESTION.text],
  ["a quote of the user", `It says:\n${CALL}`, `Read this out: ${CALL.replaceAll("<", "&lt;")}`],
])("%s stays text", async (_, text, asked) => {
  const { handle } = await serveText([{ text }]);
  const answer = await answerOf(handle, { messages: [{ role: "user", text: asked }] });
  expect(answer).toMatchObject({ text, shown: { text }, calls: [] });
});

test("an example in the system prompt may be copied", async () => {
  const { handle } = await serveText([{ text: CALL }]);
  expect((await answerOf(handle, { system: `For example: ${CALL}` })).calls).toHaveLength(1);
});

test("a call in other markup than was asked for is labelled as leaked", async () => {
  const { handle } = await serveText([{ text: '[get_weather(city="Oslo")]' }]);
  expect((await answerOf(handle)).calls).toMatchObject([{ leaked: "pythonic" }]);
});

test.each(["typo", "leaked-call"] as const)("a fault can be injected: %s", async (kind) => {
  const { handle } = await serveText([{ text: `Looking.\n${CALL}` }]);
  const languageModel = withFault(
    handle.languageModel,
    { kind },
    { tools: [WEATHER], allowedTools: null, seed: 1 },
  );
  const { text, calls } = await answerOf({ ...handle, languageModel });
  expect(text).toBe("Looking.");
  expect(calls).toMatchObject([{ injected: { kind, original: { name: "get_weather" } } }]);
  expect(calls[0]?.name === "get_weather").toBe(kind === "leaked-call");
});

test("a reply that is cut off gives its text and no call", async () => {
  const { handle } = await serveText([{ text: CALL, end: "cut" }]);
  expect(await errorOf(handle)).toMatchObject({ code: "cut-off", shown: { text: CALL } });
});

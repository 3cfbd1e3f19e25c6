import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Message } from "../conversation/message.ts";
import { connectModel } from "../models/connect.ts";
import { promptFor } from "../models/prompt.ts";
import { answerOf, QUESTION, recordedFaults, serve, WEATHER } from "../models/testing/ask.ts";
import { SERVER_KINDS, type ServerKind } from "../models/testing/provider-server.ts";
import { wireNames } from "../models/wire-names.ts";

type ChatMessage = {
  role: "user" | "assistant" | "tool";
  content: string | null;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
};

const FAULTS = recordedFaults<{ messages: ChatMessage[] }>(/^history-/);

function turnOf({ role, content, tool_call_id = "", tool_calls = [] }: ChatMessage): Message {
  const text = content ?? "";
  if (role === "user") return { role, text };
  if (role === "tool") return { role, text, callId: tool_call_id, isError: false };
  return { role, text, calls: tool_calls.map(({ id, function: rest }) => ({ id, ...rest })) };
}

function faultTurns(id: string): Message[] {
  return FAULTS.find((fault) => fault.id === id)?.input.messages.map(turnOf) ?? [];
}

function calling(...calls: [id: string, name: string, written?: string][]): Message {
  const filled = calls.map(([id, name, written = "{}"]) => ({ id, name, arguments: written }));
  return { role: "assistant", text: "", calls: filled };
}

function result(callId: string, text: string, isError = false): Message {
  return { role: "tool", callId, text, isError };
}

/** What a Chat server receives, a line to a message. */
async function received(messages: Message[], tools = [WEATHER], kind: ServerKind = "openai-compatible") {
  const server = await serve(kind, [{ text: "Done" }]);
  await answerOf(server.handle, { messages, tools, system: "" });
  const sent = server.requests[0]?.body.messages as ChatMessage[];
  return sent.map(({ role, content, tool_call_id, tool_calls }) => {
    const calls = tool_calls?.map((call) => `${call.id} ${call.function.name} ${call.function.arguments}`);
    return `${tool_call_id ?? role}: ${calls?.join(", ") ?? content}`;
  });
}

describe.each(SERVER_KINDS)("%s", (kind) => {
  test.each(FAULTS)("accepts $id ($kind) once it is mended", async ({ id }) => {
    const server = await serve(kind, [{ text: "Done" }]);
    expect((await answerOf(server.handle, { messages: faultTurns(id) })).text).toBe("Done");
  });

  test.each(["native", "text"] as const)("accepts any list of messages (%s protocol)", async (protocol) => {
    const id = fc.constantFrom("", "c1", "c2", "abcDEF123", "functions.a:0", "é ".repeat(50));
    const text = fc.constantFrom("", " \n", "Hello", "half \ud83d");
    const name = fc.constantFrom("", " ", "get_weather", "$READ", "9.a<|channel|>", "n".repeat(300));
    const written = fc.constantFrom("", "{}", '{"a": "b', "[1]", "null", "{'a': 1}", '{"__proto__": 1}');
    const turn = fc.oneof(
      fc.record({ role: fc.constant("user" as const), text }),
      fc.record({ role: fc.constant("tool" as const), text, callId: id, isError: fc.boolean() }),
      fc.record({
        role: fc.constant("assistant" as const),
        text,
        reasoning: fc.array(fc.record({ text }), { maxLength: 1 }),
        calls: fc.array(fc.record({ id, name, arguments: written }), { maxLength: 3 }),
      }),
    );
    const server = await serve(kind, () => ({ text: "Done" }));
    const model = connectModel({ ...server.model, protocol }, {});
    const property = fc.asyncProperty(fc.array(turn), async (messages) => {
      const { requests } = await answerOf(model, { messages });
      expect(JSON.stringify(requests[0]?.http?.body)).not.toContain("\\ud83d");
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test.each(FAULTS.filter(({ id }) => id !== "fault-37"))(
  "the Chat server refuses $id as it is",
  async ({ input }) => {
    const server = await serve("openai-compatible", [{ text: "Done" }]);
    const body = JSON.stringify({ model: "m", messages: input.messages });
    const response = await fetch(`${server.baseUrl}/chat/completions`, { method: "POST", body });
    expect([response.status, server.refusals.length]).toEqual([400, 1]);
  },
);

const INTERRUPTED = "c1: This call was interrupted and has no result.";

test.each([
  ["fault-32", ["user: read it", "assistant: c1 _READFILE {}", "c1: unknown tool"]],
  ["fault-33", ["user: weather?", 'assistant: c1 get_weather {"city":"Oslo"}', INTERRUPTED]],
  ["fault-34", ["user: weather?", "assistant: c1 get_weather {}", "c1: invalid JSON", "user: try again"]],
  ["fault-35", ["user: and tomorrow?"]],
  ["fault-36", ["user: weather?", 'assistant: c1 get_weather {"city":"Oslo"}', INTERRUPTED, "user: retry"]],
])("%s is mended as it should be", async (id, expected) => {
  expect(await received(faultTurns(id))).toEqual(expected);
});

test("Mistral gets nine-character ids, the same at every step, and no user message after a result", async () => {
  const messages = faultTurns("fault-37");
  const first = await received(messages, [WEATHER], "mistral");
  expect(first.slice(1).join("\n")).toMatch(/^assistant: (\w{9}) get_weather .*\n\1: sunny$/);
  const later = await received([...messages, QUESTION], [WEATHER], "mistral");
  expect(later).toEqual([...first, "assistant: (No answer was given.)", "user: Weather in Oslo?"]);
});

test("results find their calls when ids repeat, or when they come late", async () => {
  const messages = [
    ...[QUESTION, calling(["c1", "a"], ["c1", "b"]), result("c1", "for a"), result("c1", "for b")],
    ...[result("c1", "spare"), calling(["c1", "c"]), QUESTION, result("c1", "for c")],
  ];
  expect((await received(messages)).slice(1).join("\n")).toMatch(
    /^assistant: c1 a {}, (\w+) b {}\nc1: for a\n\1: for b\nassistant: (\w+) c {}\n\2: for c\nuser: /,
  );
});

test("a nameless call that was answered keeps its answer, and repaired arguments their meaning", async () => {
  const messages = [
    QUESTION,
    calling(["c1", "a", "{'n': 1,}"], ["c2", ""]),
    result("c1", ""),
    result("c2", "No name"),
  ];
  expect((await received(messages)).slice(1)).toEqual([
    'assistant: c1 a {"n":1}, c2 unnamed_tool {}',
    "c1: (no output)",
    "c2: No name",
  ]);
});

test("a rejected name is not replayed as a real tool, and a renamed tool is replayed as itself", async () => {
  const wire = wireNames(["fs.read", "fs_read"], "openai-compatible").get("fs.read") ?? "";
  const messages = [
    QUESTION,
    calling(["c1", "get.weather"], ["c2", "fs.read"]),
    result("c1", "Unknown", true),
    result("c2", "ok"),
  ];
  const [, calls] = await received(messages, [WEATHER, { name: "fs_read" }, { name: wire }]);
  expect(calls).toMatch(new RegExp(`c1 get_weather_\\w{6} {}, c2 ${wire} {}`));
});

test("without a provider, names stay as called; empty messages go and neighbours join", () => {
  const messages: Message[] = [
    QUESTION,
    calling(),
    { role: "user", text: "Hello?" },
    calling(["c1", "$READ"]),
  ];
  expect(promptFor({ system: "Be brief.", messages, tools: [{ name: "now" }] })).toMatchObject({
    messages: [
      { role: "system", content: "Be brief." },
      { role: "user", content: [{ text: "Weather in Oslo?\n\nHello?" }] },
      { role: "assistant", content: [{ toolName: "$READ" }] },
      { role: "tool", content: [{ output: { type: "error-text" } }] },
    ],
    tools: [{ name: "now", inputSchema: { type: "object", properties: {} } }],
  });
});

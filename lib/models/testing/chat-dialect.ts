import * as z from "zod";
import { areUnique, type Dialect, demand, isJsonObjectText, parse, pieces, USAGE } from "./dialect.ts";

const name = z.string().regex(/^[\w-]{1,64}$/);
const content = z.union([z.string(), z.array(z.object({ type: z.literal("text"), text: z.string() }))]);
const call = z.object({
  id: z.string().min(1).max(40),
  type: z.literal("function"),
  function: z.object({ name, arguments: z.string().refine(isJsonObjectText, "not a JSON object") }),
  extra_content: z.unknown().optional(),
});
export const chatRequest = z.object({
  model: z.string().min(1),
  messages: z
    .array(
      z.discriminatedUnion("role", [
        z.strictObject({ role: z.enum(["system", "user"]), content }),
        z.strictObject({
          role: z.literal("assistant"),
          content: content.nullish(),
          reasoning_content: z.string().optional(),
          reasoning_details: z.array(z.record(z.string(), z.unknown())).optional(),
          tool_calls: z.array(call).min(1).optional(),
        }),
        z.strictObject({ role: z.literal("tool"), tool_call_id: z.string(), content }),
      ]),
    )
    .min(1),
  tools: z
    .array(
      z.object({
        type: z.literal("function"),
        function: z.object({ name, parameters: z.looseObject({ type: z.literal("object") }).optional() }),
      }),
    )
    .min(1)
    .max(128)
    .optional(),
});

export function chatChunk(delta: object, finishReason: string | null = null): object {
  const choices = [{ index: 0, delta, finish_reason: finishReason }];
  return { id: "chatcmpl-1", object: "chat.completion.chunk", created: 1, model: "test-model", choices };
}

/** OpenAI's Chat Completions. */
export const chatDialect: Dialect = {
  basePath: "/v1",
  path: /^\/chat\/completions$/,
  keyIn: (headers) => headers.authorization?.replace(/^Bearer /, ""),
  wrongKey: { status: 401, message: "Incorrect API key provided" },
  errorBody: (_status, message) => ({ error: { message, type: "invalid_request_error", code: null } }),
  modelList: (models) => ({ object: "list", data: models.map((id) => ({ id, object: "model" })) }),

  check(body) {
    const { messages, tools = [] } = parse(chatRequest, body);
    demand(areUnique(tools.map((tool) => tool.function.name)), "Tool names must be unique");
    const ids: string[] = [];
    let unanswered = new Set<string>();
    for (const message of messages) {
      if (message.role === "tool") {
        demand(unanswered.delete(message.tool_call_id), "A tool message must answer a preceding call");
        continue;
      }
      demand(unanswered.size === 0, "Tool calls must be followed by a tool message for each id");
      if (message.role !== "assistant") continue;
      demand(message.content || message.tool_calls, "An assistant message needs content or tool_calls");
      const called = message.tool_calls?.map(({ id }) => id) ?? [];
      ids.push(...called);
      unanswered = new Set(called);
    }
    demand(unanswered.size === 0, "Tool calls must be followed by a tool message for each id");
    demand(areUnique(ids), "Tool call ids must be unique");
  },

  content: ({ text, reasoning, calls }) => [
    chatChunk({ role: "assistant", content: "" }),
    ...pieces(reasoning).map((piece) => chatChunk({ reasoning_content: piece })),
    ...pieces(text).map((piece) => chatChunk({ content: piece })),
    ...calls.flatMap(({ id, name, arguments: written }, index) => [
      chatChunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
      ...pieces(written).map((piece) =>
        chatChunk({ tool_calls: [{ index, function: { arguments: piece } }] }),
      ),
    ]),
  ],

  finish: ({ calls, truncated }) => [
    chatChunk({}, truncated ? "length" : calls.length > 0 ? "tool_calls" : "stop"),
    { choices: [], usage: { prompt_tokens: USAGE.input, completion_tokens: USAGE.output } },
    "[DONE]",
  ],
};

/** Chat Completions with Mistral's further rules. */
export const mistralDialect: Dialect = {
  ...chatDialect,
  check(body, path) {
    chatDialect.check(body, path);
    const { messages } = parse(chatRequest, body);
    demand(messages.at(-1)?.role !== "assistant", "Expected last role User or Tool");
    for (const [at, message] of messages.entries()) {
      const followsTool = messages[at - 1]?.role === "tool";
      demand(!(message.role === "user" && followsTool), "Unexpected role 'user' after role 'tool'");
      if (message.role !== "assistant") continue;
      demand(message.reasoning_content === undefined, "reasoning_content: Extra inputs are not permitted");
      for (const { id, extra_content } of message.tool_calls ?? []) {
        demand(
          /^[a-zA-Z0-9]{9}$/.test(id),
          `Tool call id was ${id} but must be a-z, A-Z, 0-9, with a length of 9`,
        );
        demand(extra_content === undefined, "extra_content: Extra inputs are not permitted");
      }
    }
  },
  content: (said, body) => chatDialect.content({ ...said, reasoning: "" }, body),
};

import * as z from "zod";
import {
  areUnique,
  type Dialect,
  demand,
  type Heard,
  isJsonObjectText,
  parse,
  pieces,
  type Said,
  textOf,
  USAGE,
} from "./dialect.ts";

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
        z.strictObject({ role: z.enum(["system", "developer", "user"]), content, name: name.optional() }),
        z.strictObject({
          role: z.literal("assistant"),
          content: content.nullish(),
          name: name.optional(),
          refusal: z.null().optional(),
          // The `openai` package's helpers send it back.
          parsed: z.null().optional(),
          reasoning_content: z.string().optional(),
          reasoning_details: z.array(z.record(z.string(), z.unknown())).optional(),
          tool_calls: z.array(call).min(1).optional(),
        }),
        z.strictObject({
          role: z.literal("tool"),
          tool_call_id: z.string(),
          content,
          name: z.string().optional(),
        }),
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

export function chatChunk(delta: object, finishReason: string | null = null, id = "chatcmpl-1"): object {
  const choices = [{ index: 0, delta, finish_reason: finishReason }];
  return {
    id,
    object: "chat.completion.chunk",
    created: 1,
    model: "test-model",
    choices,
  };
}

/** The same for the same request, and new at each step, since LangGraph merges messages of one id. */
const idAfter = (body: unknown) => `chatcmpl-${(body as { messages: unknown[] }).messages.length}`;

const finishReasonOf = ({ calls, truncated }: Said): string =>
  truncated ? "length" : calls.length > 0 ? "tool_calls" : "stop";

export const toolCallsOf = ({ calls }: Said) =>
  calls.map(({ id, name, arguments: written }) => ({
    id,
    type: "function",
    function: { name, arguments: written },
  }));

/** A whole reply, with `fields` added to its message. */
export function completion(said: Said, fields: object = {}): object {
  const tool_calls = said.calls.length > 0 ? toolCallsOf(said) : undefined;
  const message = { role: "assistant", content: said.text || null, tool_calls, ...fields };
  return {
    id: `chatcmpl-${said.turn}`,
    object: "chat.completion",
    created: 1,
    model: "test-model",
    choices: [{ index: 0, message, finish_reason: finishReasonOf(said) }],
    usage: { prompt_tokens: USAGE.input, completion_tokens: USAGE.output },
  };
}

export const EMBEDDING = [0.5, -0.25];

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

  heard: (body) =>
    parse(chatRequest, body).messages.flatMap((message): Heard[] => {
      const text = textOf(message.content);
      if (message.role === "tool") return [{ type: "result", id: message.tool_call_id, text }];
      if (message.role !== "assistant") return message.role === "user" ? [{ type: "user", text }] : [];
      const calls = (message.tool_calls ?? []).map(
        ({ id, function: { name, arguments: text } }): Heard => ({ type: "call", id, name, text }),
      );
      return text ? [{ type: "assistant", text }, ...calls] : calls;
    }),

  routes: {
    "POST /embeddings"({ body }) {
      const { encoding_format } = parse(
        z.object({ input: z.string(), encoding_format: z.string().optional() }),
        body,
      );
      const packed = Buffer.from(new Float32Array(EMBEDDING).buffer).toString("base64");
      const embedding = encoding_format === "base64" ? packed : EMBEDDING;
      return { object: "list", data: [{ object: "embedding", index: 0, embedding }] };
    },
    "POST /files"({ body, headers }) {
      const [, boundary] = /^multipart\/form-data; boundary=(.+)/.exec(headers["content-type"] ?? "") ?? [];
      demand(String(body).startsWith(`--${boundary}`), "The body is not multipart/form-data", 415);
      return { id: "file-1", object: "file", filename: /filename="(.*?)"/.exec(String(body))?.[1] };
    },
  },

  content: ({ text, reasoning, calls }, body) =>
    [
      { role: "assistant", content: "" },
      ...pieces(reasoning).map((piece) => ({ reasoning_content: piece })),
      ...pieces(text).map((piece) => ({ content: piece })),
      ...calls.flatMap(({ id, name, arguments: written }, index) => [
        { tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] },
        ...pieces(written).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
      ]),
    ].map((delta) => chatChunk(delta, null, idAfter(body))),

  whole: (said) => completion(said, said.reasoning ? { reasoning_content: said.reasoning } : {}),

  finish: (said, body) => [
    chatChunk({}, finishReasonOf(said), idAfter(body)),
    { choices: [], usage: { prompt_tokens: USAGE.input, completion_tokens: USAGE.output } },
    "[DONE]",
  ],
};

/** Chat Completions with Mistral's further rules. */
export const mistralDialect: Dialect = {
  ...chatDialect,
  check(body, ...rest) {
    chatDialect.check(body, ...rest);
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
  whole: (said) => completion(said),
};

import * as z from "zod";
import { areUnique, type Dialect, demand, parse, pieces, USAGE } from "./dialect.ts";

export const THINKING_SIGNATURE = "signed-by-anthropic";

const name = z.string().regex(/^[\w-]{1,128}$/);
const id = z.string().regex(/^[\w-]+$/);
const text = z.string().regex(/\S/, "text content blocks must contain non-whitespace text");
const block = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("text"), text }),
  z.strictObject({
    type: z.literal("thinking"),
    thinking: z.string(),
    signature: z.literal(THINKING_SIGNATURE),
  }),
  z.strictObject({ type: z.literal("tool_use"), id, name, input: z.record(z.string(), z.unknown()) }),
  z.strictObject({
    type: z.literal("tool_result"),
    tool_use_id: id,
    content: text,
    is_error: z.boolean().optional(),
  }),
]);
const request = z.object({
  model: z.string().min(1),
  max_tokens: z.int().min(1),
  system: z.array(z.object({ text })).optional(),
  messages: z.array(z.object({ role: z.enum(["user", "assistant"]), content: z.array(block).min(1) })).min(1),
  tools: z.array(z.object({ name, input_schema: z.object({ type: z.literal("object") }) })).optional(),
});

/** Anthropic's Messages. */
export const anthropicDialect: Dialect = {
  basePath: "/v1",
  path: /^\/messages$/,
  keyIn: (headers) => headers["anthropic-version"] && headers["x-api-key"],
  wrongKey: { status: 401, message: "invalid x-api-key" },
  errorBody: (_status, message) => ({ type: "error", error: { type: "invalid_request_error", message } }),

  /** Two to a page, so that paging is tested. */
  modelList(models, query) {
    const from = models.indexOf(query.get("after_id") ?? "") + 1;
    const page = models.slice(from, from + 2);
    const data = page.map((id) => ({ type: "model", id }));
    return { data, has_more: from + 2 < models.length, last_id: page.at(-1) ?? null };
  },

  check(body) {
    const { messages, tools = [] } = parse(request, body);
    demand(areUnique(tools.map((tool) => tool.name)), "tools: Tool names must be unique");
    demand(messages[0]?.role === "user", 'The first message must use the "user" role');
    const ids: string[] = [];
    let called: string[] = [];
    for (const { content } of messages) {
      const answered = content.map((part) => (part.type === "tool_result" ? part.tool_use_id : undefined));
      const leading = answered.slice(0, called.length);
      demand(
        called.every((id) => leading.includes(id)),
        "tool_use ids need tool_result blocks immediately after",
      );
      demand(
        answered.filter(Boolean).length === called.length,
        "Unexpected tool_use_id in tool_result blocks",
      );
      called = content.flatMap((part) => (part.type === "tool_use" ? [part.id] : []));
      ids.push(...called);
    }
    demand(messages.at(-1)?.role === "user", "The conversation must end with a user message");
    demand(areUnique(ids), "tool_use ids must be unique");
  },

  content({ text, reasoning, calls }) {
    const blocks: { start: object; deltas: object[] }[] = [];
    if (reasoning) {
      const thoughts = pieces(reasoning).map((thinking) => ({ type: "thinking_delta", thinking }));
      const signature = { type: "signature_delta", signature: THINKING_SIGNATURE };
      blocks.push({ start: { type: "thinking", thinking: "" }, deltas: [...thoughts, signature] });
    }
    if (text) {
      const deltas = pieces(text).map((piece) => ({ type: "text_delta", text: piece }));
      blocks.push({ start: { type: "text", text: "" }, deltas });
    }
    for (const { id, name, arguments: written } of calls) {
      const deltas = pieces(written).map((partial_json) => ({ type: "input_json_delta", partial_json }));
      blocks.push({ start: { type: "tool_use", id, name, input: {} }, deltas });
    }
    const message = {
      id: "msg_1",
      role: "assistant",
      model: "test-model",
      usage: { input_tokens: USAGE.input },
    };
    return [
      { type: "message_start", message },
      ...blocks.flatMap(({ start, deltas }, index) => [
        { type: "content_block_start", index, content_block: start },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ]),
    ];
  },

  finish: ({ calls, truncated }) => [
    {
      type: "message_delta",
      delta: { stop_reason: truncated ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn" },
      usage: { output_tokens: USAGE.output },
    },
    { type: "message_stop" },
  ],
};

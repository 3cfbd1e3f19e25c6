import * as z from "zod";
import { parseJson } from "../../base/json/value.ts";
import {
  areUnique,
  type Dialect,
  demand,
  demandPlainRoot,
  parse,
  pieces,
  type Said,
  USAGE,
} from "./dialect.ts";
import { Signatures } from "./signatures.ts";

const name = z.string().regex(/^[\w-]{1,128}$/);
const id = z.string().regex(/^[\w-]+$/);
const text = z.string().regex(/\S/, "text content blocks must contain non-whitespace text");
const block = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("text"), text }),
  z.strictObject({
    type: z.literal("thinking"),
    thinking: z.string(),
    signature: z.string(),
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
  thinking: z.object({ type: z.string().optional() }).optional(),
  system: z.array(z.object({ text })).optional(),
  messages: z.array(z.object({ role: z.enum(["user", "assistant"]), content: z.array(block).min(1) })).min(1),
  tools: z.array(z.object({ name, input_schema: z.looseObject({ type: z.literal("object") }) })).optional(),
});

/** Checks the request's thinking blocks, and gives what signs the next. */
function signaturesAfter(body: unknown): Signatures {
  const { system, tools, messages } = parse(request, body);
  const signatures = new Signatures();
  signatures.read([system, tools]);
  for (const part of messages.flatMap(({ content }) => content)) {
    if (part.type === "thinking") signatures.verify(part.thinking, part.signature);
    else signatures.read(part);
  }
  return signatures;
}

/** A reply's blocks. A call's `input` is its text, which need not be JSON. */
function blocksOf({ text, reasoning, laterReasoning, calls }: Said, body: unknown) {
  const signatures = signaturesAfter(body);
  const thought = (thinking = "") =>
    thinking ? [{ type: "thinking" as const, thinking, signature: "" }] : [];
  const uses = calls.map(({ id, name, arguments: input }) => ({
    type: "tool_use" as const,
    id,
    name,
    input,
  }));
  const blocks = [
    ...thought(reasoning),
    ...(text ? [{ type: "text" as const, text }] : []),
    ...uses.slice(0, 1),
    ...thought(laterReasoning),
    ...uses.slice(1),
  ];
  for (const part of blocks) {
    if (part.type === "thinking") part.signature = signatures.sign(part.thinking);
    else signatures.read(part.type === "text" ? part : { ...part, input: parseJson(part.input) });
  }
  return blocks;
}

function eventsOf(part: ReturnType<typeof blocksOf>[number]): { start: object; deltas: object[] } {
  if (part.type === "text") {
    const deltas = pieces(part.text).map((text) => ({ type: "text_delta", text }));
    return { start: { ...part, text: "" }, deltas };
  }
  if (part.type === "tool_use") {
    const deltas = pieces(part.input).map((partial_json) => ({ type: "input_json_delta", partial_json }));
    return { start: { ...part, input: {} }, deltas };
  }
  const thoughts = pieces(part.thinking).map((thinking) => ({ type: "thinking_delta", thinking }));
  const signature = { type: "signature_delta", signature: part.signature };
  return { start: { type: "thinking", thinking: "" }, deltas: [...thoughts, signature] };
}

const stopReasonOf = ({ calls, truncated }: Said): string =>
  truncated ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn";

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
    const { messages, tools = [], thinking } = parse(request, body);
    for (const tool of tools) demandPlainRoot(tool.input_schema);
    signaturesAfter(body);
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
    // With a budget for thinking, a turn that is still calling tools must have begun with it.
    const asked = messages.findLastIndex(
      ({ role, content }) => role === "user" && content[0]?.type === "text",
    );
    const opening = messages[asked + 1]?.content[0]?.type ?? "thinking";
    demand(
      thinking?.type !== "enabled" || opening === "thinking",
      "A final `assistant` message must start with a thinking block",
    );
  },

  content(said, body) {
    const blocks = blocksOf(said, body).map(eventsOf);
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

  whole: (said, body) => ({
    type: "message",
    content: blocksOf(said, body).map((part) =>
      part.type === "tool_use" ? { ...part, input: parseJson(part.input) } : part,
    ),
    stop_reason: stopReasonOf(said),
    usage: { input_tokens: USAGE.input, output_tokens: USAGE.output },
  }),

  finish: (said) => [
    {
      type: "message_delta",
      delta: { stop_reason: stopReasonOf(said) },
      usage: { output_tokens: USAGE.output },
    },
    { type: "message_stop" },
  ],
};

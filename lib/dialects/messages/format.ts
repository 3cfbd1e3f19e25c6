import { messageIn } from "../../base/json/error-message.ts";
import { stringifyExact } from "../../base/json/exact.ts";
import {
  isJsonObject,
  isSame,
  type JsonObject,
  listOr,
  objectOr,
  parseJson,
  textOf,
} from "../../base/json/value.ts";
import { notA, type Payload } from "../event-stream.ts";
import type { ItemFormat } from "../items/format.ts";
import type { Item, ItemReply, Kind } from "../items/reply.ts";
import type { Finish } from "../usage.ts";

const KINDS = new Map<unknown, Kind>([
  ["text", "text"],
  ["thinking", "reasoning"],
  ["redacted_thinking", "reasoning"],
  ["tool_use", "call"],
]);

const FINISH_REASONS = new Map<unknown, Finish["finishReason"]["unified"]>([
  ["end_turn", "stop"],
  ["stop_sequence", "stop"],
  ["pause_turn", "stop"],
  ["compaction", "stop"],
  ["tool_use", "tool-calls"],
  ["max_tokens", "length"],
  ["model_context_window_exceeded", "length"],
  ["refusal", "content-filter"],
]);

export const MESSAGES_FORMAT: ItemFormat = {
  expected: "a message",
  indexKey: "index",
  reasoningNeeds: "prefix",

  read,
  // A toolset's members have no definitions in the request.
  kindOf: ({ type, toolset_name }) => (toolset_name ? "request" : (KINDS.get(type) ?? "hosted")),
  textOf: ({ text, thinking }) => textOf(text ?? thinking) ?? "",
  callIn: ({ id, name, input }) => ({
    id: textOf(id) ?? "",
    name: textOf(name) ?? "",
    arguments: textOf(input) ?? stringifyExact(input ?? {}),
  }),
  finishReasonOf: ({ stop_reason }) => ({
    unified: FINISH_REASONS.get(stop_reason) ?? "other",
    raw: textOf(stop_reason),
  }),

  textItem: (text, own) => ({ ...own, type: "text", text }),
  callItem({ id, name, arguments: text }, own) {
    const input = parseJson(text);
    return own?.name === name && isSame(own.input, input)
      ? own
      : { ...own, type: "tool_use", id, name, input };
  },
  eventsOf(block, sent) {
    const { start, deltas } = takenApart(block, sent);
    return [
      ...(sent === undefined ? [{ type: "content_block_start", content_block: start }] : []),
      ...deltas.map((delta) => ({ type: "content_block_delta", delta })),
      { type: "content_block_stop" },
    ];
  },
  opening: (envelope) => [
    { type: "message_start", message: { ...envelope, content: [], stop_reason: null, stop_sequence: null } },
  ],
  whole(envelope, content, { calls, usage = envelope.usage }) {
    const awaitsAgent = calls.length > 0 || content.some(({ type }) => type === "tool_use");
    const { stop_reason: given } = envelope;
    const stop_reason = awaitsAgent ? "tool_use" : given === "tool_use" ? "end_turn" : given;
    return { ...envelope, content, stop_reason, usage };
  },
  closing({ stop_reason, stop_sequence = null, stop_details, container, usage, ...others }) {
    const { context_management, input_transformations } = others;
    const delta = { stop_reason, stop_sequence, stop_details, container };
    return [
      { type: "message_delta", delta, usage, context_management, input_transformations },
      { type: "message_stop" },
    ];
  },
  failure: (_envelope, { error }) => [{ type: "error", error }],
};

function read({ data: event, isWhole }: Payload, reply: ItemReply): JsonObject | undefined {
  const { type, index, delta, usage, ...others } = event;
  if (type === "error" || event.error) return { ...objectOr(event.error), message: messageIn(event) };
  if (isWhole || type === "message_start") {
    const { content, ...envelope } = isWhole ? event : objectOr(event.message);
    if (isWhole && !Array.isArray(content)) notA(MESSAGES_FORMAT.expected);
    reply.envelope = envelope;
    for (const block of listOr(content).filter(isJsonObject)) reply.close(reply.open(block));
  }
  if (type === "message_delta") {
    const counted = Object.entries(objectOr(usage)).filter(([, count]) => count !== null);
    const total = { ...objectOr(reply.envelope.usage), ...Object.fromEntries(counted) };
    reply.envelope = { ...reply.envelope, ...others, ...objectOr(delta), usage: total };
  }
  reply.isFinished = isWhole || type === "message_stop";

  const item =
    type === "content_block_start"
      ? reply.open({ ...objectOr(event.content_block) }, index)
      : reply.find(index);
  if (!item) return undefined;
  if (type === "content_block_delta") addDelta(objectOr(delta), item, reply);
  if (type === "content_block_stop") {
    const { kind, value, text } = item;
    // A call's broken input stays text, so that no mended one passes for what a signature covers.
    if (text && kind !== "text" && kind !== "reasoning")
      value.input = parseJson(text) ?? (kind === "call" ? text : {});
    reply.close(item);
  }
  reply.keep(item, event);
  return undefined;
}

function addDelta(
  { type, partial_json, citation, ...fields }: JsonObject,
  item: Item,
  reply: ItemReply,
): void {
  const { value } = item;
  reply.addText(item, textOf(partial_json) ?? MESSAGES_FORMAT.textOf(fields));
  if (citation) value.citations = [...listOr(value.citations), citation];
  for (const [key, piece] of Object.entries(fields))
    value[key] = typeof piece === "string" ? (textOf(value[key]) ?? "") + piece : piece;
}

/** A block as a stream has it: an empty one, and the deltas that fill it. */
function takenApart(
  block: JsonObject,
  sent: number | undefined,
): { start: JsonObject; deltas: JsonObject[] } {
  const rest = MESSAGES_FORMAT.textOf(block).slice(sent);
  if (block.type === "text")
    return { start: { ...block, text: "" }, deltas: [{ type: "text_delta", text: rest }] };
  if (sent !== undefined) return { start: block, deltas: [] };
  if (block.type === "thinking") {
    const deltas = [
      { type: "thinking_delta", thinking: rest },
      { type: "signature_delta", signature: block.signature },
    ];
    return { start: { ...block, thinking: "", signature: "" }, deltas };
  }
  if (!("input" in block)) return { start: block, deltas: [] };
  const partial_json = stringifyExact(block.input);
  return { start: { ...block, input: {} }, deltas: [{ type: "input_json_delta", partial_json }] };
}

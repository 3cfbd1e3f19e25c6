import { stringifyExact } from "../../../base/json/exact.ts";
import { callsOf } from "../../../conversation/message.ts";
import { readAll } from "../../testing/logs.ts";
import { PROMPT, SYSTEM, TOOLS } from "./shop.ts";

// Spans written by hand, in OTLP's JSON encoding.

export const START = Date.UTC(2026, 2, 5, 12);

export const hex = (number, digits = 16) => number.toString(16).padStart(digits, "0");

function anyValue(value) {
  if (typeof value === "string") return { stringValue: value };
  if (typeof value === "number") return { intValue: String(value) };
  return Array.isArray(value)
    ? { arrayValue: { values: value.map(anyValue) } }
    : { kvlistValue: { values: pairs(value) } };
}

const pairs = (attributes = {}) =>
  Object.entries(attributes).flatMap(([key, value]) =>
    value == null ? [] : { key, value: anyValue(value) },
  );

const nanoseconds = (after) => `${START + after}000000`;

/** `trace`, `id` and `parent` are numbers, and `at` and `end` count milliseconds from `START`. */
export function span({
  trace = 1,
  id,
  parent,
  at = id,
  end = at + 1,
  attributes,
  events = [],
  error,
  dropped,
}) {
  return {
    traceId: hex(trace, 32),
    spanId: hex(id),
    parentSpanId: parent && hex(parent),
    startTimeUnixNano: nanoseconds(at),
    endTimeUnixNano: nanoseconds(end),
    attributes: pairs(attributes),
    events: events.map(([name, own]) => ({ name, attributes: pairs(own) })),
    status: error === undefined ? {} : { code: 2, message: error },
    droppedAttributesCount: dropped,
  };
}

export const record = ({ trace = 1, id, at = id }, eventName, body, attributes = {}) => ({
  traceId: id && hex(trace, 32),
  spanId: id && hex(id),
  observedTimeUnixNano: nanoseconds(at),
  eventName,
  body: body && anyValue(body),
  attributes: pairs(attributes),
});

export const isRecord = (item) => "eventName" in item;

export const exportOf = (items) =>
  items.length > 0 && items.every(isRecord)
    ? { resourceLogs: [{ scopeLogs: [{ logRecords: items }] }] }
    : { resourceSpans: [{ scopeSpans: [{ spans: items }] }] };

export const system = (content) => ({ role: "system", content });
export const user = (content) => ({ role: "user", content });
export const said = (content) => ({ role: "assistant", content });
export const answer = (id, content) => ({ role: "tool", tool_call_id: id, content });
/** Each call is `[id, name, arguments]`. */
export const calling = (...calls) => ({
  role: "assistant",
  tool_calls: calls.map(([id, name, args = {}]) => ({
    id,
    function: { name, arguments: JSON.stringify(args) },
  })),
});

export const DEFINITIONS = Object.entries(TOOLS).map(([name, { parameters }]) => ({ name, parameters }));

/** The shop's errand as Chat Completions messages. `idOf` gives the id of its nth call. */
export const errand = (idOf = (n) => `call_${n}`) => [
  system(SYSTEM),
  user(PROMPT),
  calling([idOf(1), "find_order", { email: "ana@shop.test" }]),
  answer(idOf(1), "Error: There is no such tool"),
  calling([idOf(2), "find_orders", { email: "ana@shop.test" }]),
  answer(idOf(2), '[{"order_id":"ORD-48213"}]'),
  calling(
    [idOf(3), "refund_order", { order_id: "ORD-99871" }],
    [idOf(4), "read_policy", { topic: "refunds" }],
  ),
  answer(idOf(3), "Error: The shop has no such order"),
  answer(idOf(4), "Refunds take three days."),
  calling([idOf(5), "refund_order", { order_id: "ORD-48213" }]),
  answer(idOf(5), "Refunded"),
  said("It is refunded."),
];

/** Ids as long as a provider's, which no other `conversation` has. */
export const longIds = (conversation) => (n) => `call_${hex(conversation, 12)}${hex(n, 8)}`;

export function inParts({ role, content, tool_calls = [], tool_call_id: id }) {
  if (role === "tool") return { role, parts: [{ type: "tool_call_response", id, response: content }] };
  const calls = tool_calls.map(({ id, function: { name, arguments: text } }) => {
    return { type: "tool_call", id, name, arguments: JSON.parse(text) };
  });
  return { role, parts: [...(content ? [{ type: "text", content }] : []), ...calls] };
}

export const CHAT = { "gen_ai.operation.name": "chat", "gen_ai.request.model": "small" };

/** A model's span in today's GenAI attributes. */
export const chat = (place, request, reply, attributes = {}) =>
  span({
    ...place,
    attributes: {
      ...CHAT,
      "gen_ai.input.messages": request && JSON.stringify(request.map(inParts)),
      "gen_ai.output.messages": reply && JSON.stringify([inParts(reply)]),
      "gen_ai.tool.definitions": JSON.stringify(DEFINITIONS),
      ...attributes,
    },
  });

export const toolSpan = (place, name, id, args, result) =>
  span({
    ...place,
    attributes: {
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": name,
      "gen_ai.tool.call.id": id,
      "gen_ai.tool.call.arguments": args && JSON.stringify(args),
      "gen_ai.tool.call.result": result,
    },
  });

/** A span with the log events of version 1.36, as PyPI's opentelemetry-instrumentation-openai-v2 2.4b0 writes them. */
export const withMessageEvents = (place, request, reply) => [
  ...request.map(({ role, tool_call_id: id, ...body }) =>
    record(place, `gen_ai.${role}.message`, { ...body, id }),
  ),
  record(place, "gen_ai.choice", { index: 0, message: reply }),
  span({ ...place, attributes: CHAT }),
];

/** A request for each reply among these messages, 10 ms apart. With no `trace`, each is in one of its own. */
export function loop(messages, { first = 100, trace, at = first, write = chat } = {}) {
  return messages.flatMap((reply, place) => {
    const where = { id: first + place, trace: trace ?? first + place, at: at + 5 * place };
    return reply.role === "assistant" ? write(where, messages.slice(0, place), reply) : [];
  });
}

/** Reads a file with a line for each of these: a span, a log record, or any other JSON. */
export async function readLines(items) {
  const lines = items.map((item) => stringifyExact("spanId" in item ? exportOf([item]) : item));
  return readAll(lines.join("\n"));
}

/** A conversation in short, such as `system user [find_order] tool! []`. A `!` is a result flagged as an error. */
export const outline = ({ messages }) =>
  messages
    .map((message) =>
      message.role === "assistant"
        ? `[${callsOf(message).map(({ name }) => name)}]`
        : message.role + (message.isError ? "!" : ""),
    )
    .join(" ");

export const ERRAND =
  "system user [find_order] tool [find_orders] tool [refund_order,read_policy] tool tool [refund_order] tool []";

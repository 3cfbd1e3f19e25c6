import { demand, pieces, type Said } from "./dialect.ts";
import { ENCRYPTED_REASONING, ownToolsOf, type ResponsesRequest } from "./responses-request.ts";

type Event = { type: string } & Record<string, unknown>;

/** An output item. `empty` is what differs when a stream adds it, and `events` come before it is done. */
export type Output = { item: Event; empty?: object; events?: Event[] };

/** The deltas of a text, and the event that repeats it under `field`. */
const written = (name: string, field: string, text: string, more = {}): Event[] => [
  ...pieces(text).map((delta) => ({ type: `response.${name}.delta`, delta, ...more })),
  { type: `response.${name}.done`, [field]: text, ...more },
];

const within = (name: string, part: object, place: object, events: Event[]): Event[] =>
  [
    { type: `response.${name}.added`, part: { ...part, text: "" } },
    ...events,
    { type: `response.${name}.done`, part },
  ].map((event) => ({ ...event, ...place }));

function reasoningOf(text: string, { include, store }: ResponsesRequest): Output {
  const part = { type: "summary_text", text };
  const isEncrypted = store === false || include?.includes("reasoning.encrypted_content");
  return {
    item: {
      type: "reasoning",
      id: "rs",
      summary: [part],
      encrypted_content: isEncrypted ? ENCRYPTED_REASONING : undefined,
    },
    empty: { summary: [], encrypted_content: undefined },
    events: within(
      "reasoning_summary_part",
      part,
      { summary_index: 0 },
      written("reasoning_summary_text", "text", text),
    ),
  };
}

function messageOf(text: string): Output {
  const part = { type: "output_text", text, annotations: [], logprobs: [] };
  return {
    item: { type: "message", id: "msg", role: "assistant", status: "completed", content: [part] },
    empty: { content: [] },
    events: within(
      "content_part",
      part,
      { content_index: 0 },
      written("output_text", "text", text, { logprobs: [] }),
    ),
  };
}

function callOf(
  { id, arguments: text, ...called }: Said["calls"][number],
  request: ResponsesRequest,
): Output {
  const isCustom = ownToolsOf(request).some(({ type, name }) => type === "custom" && name === called.name);
  const [type, prefix, field] = isCustom
    ? ["custom_tool_call", "ctc", "input"]
    : ["function_call", "fc", "arguments"];
  return {
    item: { type, id: prefix, status: "completed", call_id: id, ...called, [field]: text },
    empty: { [field]: "" },
    events: written(`${type}_${field}`, field, text),
  };
}

function searchOf(query: string, { tools }: ResponsesRequest): Output {
  demand(
    tools.some(({ type }) => type === "web_search"),
    "The request has no web search",
  );
  return {
    item: { type: "web_search_call", id: "ws", status: "completed", action: { type: "search", query } },
    events: ["in_progress", "searching", "completed"].map((stage) => ({
      type: `response.web_search_call.${stage}`,
    })),
  };
}

function loadingOf(paths: string[], tools: { type: string; name?: string }[]): Output[] {
  demand(
    tools.some(({ type }) => type === "tool_search"),
    "The request has no tool search",
  );
  const hosted = { call_id: null, execution: "server", status: "completed" };
  const loaded = tools.filter(({ name = "" }) => paths.includes(name));
  return [
    { item: { type: "tool_search_call", id: "tsc", ...hosted, arguments: { paths } } },
    { item: { type: "tool_search_output", id: "tso", ...hosted, tools: loaded } },
  ];
}

/** `tools` are the request's, as it sent them. */
export function outputOf(said: Said, request: ResponsesRequest, tools: { type: string }[] = []): Output[] {
  const { turn, reasoning, laterReasoning, search, loads, text } = said;
  const calls = said.calls.map((call) => callOf(call, request));
  return [
    ...(reasoning ? [reasoningOf(reasoning, request)] : []),
    ...(search ? [searchOf(search, request)] : []),
    ...(loads ? loadingOf(loads, tools) : []),
    ...(text ? [messageOf(text)] : []),
    ...calls.slice(0, 1),
    ...(laterReasoning ? [reasoningOf(laterReasoning, request)] : []),
    ...calls.slice(1),
  ].map((output, at) => ({ ...output, item: { ...output.item, id: `${output.item.id}_${turn}x${at}` } }));
}

export function eventsOf({ item, empty, events = [] }: Output, output_index: number): Event[] {
  const added = { ...item, status: item.status && "in_progress", ...empty };
  return [
    { type: "response.output_item.added", output_index, item: added },
    ...events.map((event) => ({ ...event, item_id: item.id, output_index })),
    { type: "response.output_item.done", output_index, item },
  ];
}

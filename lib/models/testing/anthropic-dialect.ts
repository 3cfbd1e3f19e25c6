import { parseJson } from "../../base/json/value.ts";
import {
  checkRequest,
  messagesRequest,
  openServerCalls,
  signaturesAfter,
  signedPart,
} from "./anthropic-request.ts";
import { type Dialect, demand, type Heard, parse, pieces, type Said, textOf, USAGE } from "./dialect.ts";

/** A call's `input` is its text, which need not be JSON. */
type Block = { type: string; text?: string; thinking?: string; signature?: string; input?: string } & Record<
  string,
  unknown
>;

const ERROR_TYPES: Record<number, string> = {
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  429: "rate_limit_error",
  500: "api_error",
  529: "overloaded_error",
};

const caller = { type: "direct" };

function searchResult(tool_use_id: string): Block {
  const page = {
    type: "web_search_result",
    url: "https://a.example",
    title: "A page",
    encrypted_content: "sealed",
  };
  return { type: "web_search_tool_result", tool_use_id, content: [page] };
}

/** The calls that the provider runs itself, with their results. */
function serverBlocks({ turn, search, loads, paused }: Said, tools: { name: string }[]): Block[] {
  function use(name: string, input: object) {
    demand(
      tools.some((tool) => tool.name === name),
      `The request has no ${name}`,
    );
    return { type: "server_tool_use", id: `srvtoolu_${name}${turn}`, name, input: JSON.stringify(input) };
  }
  const blocks: Block[] = [];
  if (search) {
    const call = use("web_search", { query: search });
    blocks.push(call, ...(paused ? [] : [searchResult(call.id)]));
  }
  if (loads) {
    const call = use("tool_search_tool_bm25", { query: loads.join(" ") });
    const tool_references = loads.map((tool_name) => ({ type: "tool_reference", tool_name }));
    const content = { type: "tool_search_tool_search_result", tool_references };
    blocks.push(call, { type: "tool_search_tool_result", tool_use_id: call.id, content });
  }
  return blocks;
}

const parsed = (part: Block) => (part.input === undefined ? part : { ...part, input: parseJson(part.input) });

function blocksOf(said: Said, body: unknown): Block[] {
  const { text, reasoning, laterReasoning, calls } = said;
  const request = parse(messagesRequest, body);
  const signatures = signaturesAfter(request);
  const thought = (thinking = "") => (thinking ? [{ type: "thinking", thinking }] : []);
  const uses = calls.map(({ id, name, arguments: input }) => ({ type: "tool_use", id, name, input, caller }));
  const blocks: Block[] = [
    ...openServerCalls(request.messages).map(searchResult),
    ...thought(reasoning),
    ...serverBlocks(said, request.tools),
    ...(text ? [{ type: "text", text }] : []),
    ...uses.slice(0, 1),
    ...thought(laterReasoning),
    ...uses.slice(1),
  ];
  for (const part of blocks) {
    if (part.thinking) part.signature = signatures.sign(part.thinking);
    else signatures.read(signedPart(parsed(part)));
  }
  return blocks;
}

function eventsOf(part: Block): { start: object; deltas: object[] } {
  if (part.text !== undefined) {
    const deltas = pieces(part.text).map((text) => ({ type: "text_delta", text }));
    return { start: { ...part, text: "" }, deltas };
  }
  if (part.input !== undefined) {
    const deltas = ["", ...pieces(part.input)].map((partial_json) => ({
      type: "input_json_delta",
      partial_json,
    }));
    return { start: { ...part, input: {} }, deltas };
  }
  if (part.thinking === undefined) return { start: part, deltas: [] };
  const thoughts = pieces(part.thinking).map((thinking) => ({ type: "thinking_delta", thinking }));
  const signature = { type: "signature_delta", signature: part.signature };
  return { start: { ...part, thinking: "", signature: "" }, deltas: [...thoughts, signature] };
}

function stopReasonOf({ calls, truncated, paused }: Said): string {
  if (truncated) return "max_tokens";
  if (paused) return "pause_turn";
  return calls.length > 0 ? "tool_use" : "end_turn";
}

const begun = ({ turn }: Said) => ({
  id: `msg_${turn}`,
  type: "message",
  role: "assistant",
  model: "test-model",
  content: [],
  stop_reason: null,
  stop_sequence: null,
  usage: { input_tokens: USAGE.input, output_tokens: 0 },
});

/** Anthropic's Messages. */
export const anthropicDialect: Dialect = {
  basePath: "/v1",
  path: /^\/messages$/,
  keyIn: (headers) => headers["x-api-key"] ?? headers.authorization?.replace(/^Bearer /, ""),
  wrongKey: { status: 401, message: "invalid x-api-key" },
  errorBody: (status, message) => ({
    type: "error",
    error: { type: ERROR_TYPES[status] ?? "invalid_request_error", message },
  }),

  /** Two to a page, so that paging is tested. */
  modelList(models, query) {
    const from = models.indexOf(query.get("after_id") ?? "") + 1;
    const page = models.slice(from, from + 2);
    const data = page.map((id) => ({ type: "model", id }));
    return { data, has_more: from + 2 < models.length, last_id: page.at(-1) ?? null };
  },

  check(body, _path, headers) {
    parse(messagesRequest, body);
    checkRequest(body, headers);
  },

  heard: (body) =>
    parse(messagesRequest, body).messages.flatMap(({ role, content }) =>
      content.flatMap((part): Heard[] => {
        if (part.type === "text") return [{ type: role, text: part.text }];
        if (part.type === "tool_result")
          return [{ type: "result", id: part.tool_use_id, text: textOf(part.content) }];
        if (part.type !== "tool_use") return [];
        return [{ type: "call", id: part.id, name: part.name, text: JSON.stringify(part.input) }];
      }),
    ),

  routes: {
    "POST /messages/count_tokens"({ body, headers }) {
      checkRequest(body, headers);
      return { input_tokens: USAGE.input };
    },
  },

  content: (said, body) => [
    { type: "message_start", message: begun(said) },
    { type: "ping" },
    ...blocksOf(said, body)
      .map(eventsOf)
      .flatMap(({ start, deltas }, index) => [
        { type: "content_block_start", index, content_block: start },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ]),
  ],

  whole: (said, body) => ({
    ...begun(said),
    content: blocksOf(said, body).map(parsed),
    stop_reason: stopReasonOf(said),
    usage: { input_tokens: USAGE.input, output_tokens: USAGE.output },
  }),

  finish: (said) => [
    {
      type: "message_delta",
      delta: { stop_reason: stopReasonOf(said), stop_sequence: null },
      usage: { output_tokens: USAGE.output },
    },
    { type: "message_stop" },
  ],
};

import type { IncomingHttpHeaders } from "node:http";
import * as z from "zod";
import { canonicalJson } from "../../base/json/value.ts";
import { areUnique, demand, demandPlainRoot, parse } from "./dialect.ts";
import { Signatures } from "./signatures.ts";

export const BINDING_BETA = "thinking-binding-controls-2026-08-01";

const name = z.string().regex(/^[\w-]{1,128}$/);
const id = z.string().regex(/^[\w-]+$/);
const input = z.record(z.string(), z.unknown());
/** Fields that a block may have, and that no signature covers. */
const unsigned = {
  cache_control: z.object({ type: z.literal("ephemeral") }).nullish(),
  caller: z.unknown().optional(),
};
const text = z.strictObject({
  type: z.literal("text"),
  text: z.string().regex(/\S/, "text content blocks must contain non-whitespace text"),
  citations: z.array(z.unknown()).nullish(),
  cache_control: unsigned.cache_control,
});
const blocksOf = <Block extends z.ZodType>(block: Block) =>
  z.preprocess(
    (given) => (typeof given === "string" ? [{ type: "text", text: given }] : given),
    z.array(block),
  );

const block = z.discriminatedUnion("type", [
  text,
  z.strictObject({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() }),
  z.strictObject({ type: z.literal("tool_use"), id, name, input, ...unsigned }),
  z.strictObject({
    type: z.literal("server_tool_use"),
    id: id.startsWith("srvtoolu_"),
    name,
    input,
    ...unsigned,
  }),
  z.strictObject({
    type: z.enum(["web_search_tool_result", "tool_search_tool_result"]),
    tool_use_id: id,
    content: z.unknown(),
    ...unsigned,
  }),
  z.strictObject({
    type: z.literal("tool_result"),
    tool_use_id: id,
    content: blocksOf(z.union([text, z.object({ type: z.literal("tool_reference"), tool_name: name })])),
    is_error: z.boolean().optional(),
    cache_control: unsigned.cache_control,
  }),
]);

const tool = z.union([
  z.object({
    type: z.literal("custom").nullish(),
    name,
    description: z.string().optional(),
    input_schema: z.looseObject({ type: z.literal("object") }),
    defer_loading: z.boolean().optional(),
  }),
  z.object({
    type: z.string().regex(/_\d{8}$/),
    name,
    input_schema: z.never().optional(),
    defer_loading: z.boolean().optional(),
  }),
]);

export const countRequest = z.object({
  model: z.string().min(1),
  thinking: z
    .object({
      type: z.string().optional(),
      block_binding: z.object({ prefix_mismatch_behavior: z.enum(["error", "drop_block"]) }).optional(),
    })
    .optional(),
  system: blocksOf(text).optional(),
  messages: z
    .array(
      z.strictObject({
        role: z.enum(["user", "assistant"]),
        content: blocksOf(block).refine((all) => all.length > 0, "must not be empty"),
      }),
    )
    .min(1),
  tools: z.array(tool).default([]),
  tool_choice: z.object({ type: z.enum(["auto", "any", "tool", "none"]), name: name.optional() }).optional(),
  stream_options: z.never("Extra inputs are not permitted").optional(),
});
export const messagesRequest = countRequest.extend({ max_tokens: z.int().min(1) });

type Request = z.infer<typeof countRequest>;
type Messages = Request["messages"];

export function signedPart({ cache_control, caller, citations, ...part }: Record<string, unknown>): string {
  return canonicalJson(part);
}

/** Checks the request's thinking blocks, and gives what signs the next. */
export function signaturesAfter({ system, tools, messages, thinking }: Request): Signatures {
  const signatures = new Signatures();
  signatures.read([system?.map(signedPart), tools.map(signedPart)]);
  for (const part of messages.flatMap(({ content }) => content)) {
    if (part.type === "tool_result")
      signatures.read(signedPart({ ...part, content: part.content.map(signedPart) }));
    else if (part.type !== "thinking") signatures.read(signedPart(part));
    else if (thinking?.block_binding?.prefix_mismatch_behavior !== "drop_block")
      signatures.verify(part.thinking, part.signature);
  }
  return signatures;
}

/** The provider's own calls that have no result yet. */
export function openServerCalls(messages: Messages): string[] {
  const open = new Set<string>();
  for (const part of messages.flatMap(({ content }) => content)) {
    if (part.type === "server_tool_use") open.add(part.id);
    if (part.type === "web_search_tool_result" || part.type === "tool_search_tool_result")
      demand(
        open.delete(part.tool_use_id),
        `Each ${part.type} block must have a server_tool_use block before it`,
      );
  }
  return [...open];
}

/** Messages of one role that follow each other are one turn. */
function turnsOf(messages: Messages): Messages {
  const turns: Messages = [];
  for (const { role, content } of messages) {
    if (turns.at(-1)?.role === role) turns.at(-1)?.content.push(...content);
    else turns.push({ role, content: [...content] });
  }
  return turns;
}

function checkTools({ tools, tool_choice }: Request): void {
  const names = tools.map(({ name }) => name);
  for (const { input_schema } of tools) demandPlainRoot(input_schema);
  demand(areUnique(names), "tools: Tool names must be unique");
  demand(tools.length === 0 || tools.some((each) => !each.defer_loading), "All tools cannot be deferred");
  demand(
    !tool_choice?.name || names.includes(tool_choice.name),
    `Tool '${tool_choice?.name}' not found in provided tools`,
  );
}

function checkCalls(turns: Messages): void {
  const ids: string[] = [];
  let called: string[] = [];
  for (const { content } of turns) {
    const answered = content.map((part) => (part.type === "tool_result" ? part.tool_use_id : undefined));
    const leading = answered.slice(0, called.length);
    demand(
      called.every((id) => leading.includes(id)),
      "tool_use ids need tool_result blocks immediately after",
    );
    demand(answered.filter(Boolean).length === called.length, "Unexpected tool_use_id in tool_result blocks");
    called = content.flatMap((part) => (part.type === "tool_use" ? [part.id] : []));
    ids.push(...called);
  }
  demand(areUnique(ids), "tool_use ids must be unique");
}

export function checkRequest(body: unknown, headers: IncomingHttpHeaders): void {
  demand(headers["anthropic-version"], "anthropic-version: header is required");
  const request = parse(countRequest, body);
  const { thinking } = request;
  const turns = turnsOf(request.messages);
  demand(
    !thinking?.block_binding || headers["anthropic-beta"]?.includes(BINDING_BETA),
    "thinking.block_binding: Extra inputs are not permitted",
  );
  checkTools(request);
  signaturesAfter(request);
  demand(turns[0]?.role === "user", 'The first message must use the "user" role');
  checkCalls(turns);
  // The server's own call stays open if it paused the turn, or if it waits for the agent's calls beside it.
  const last = turns.at(-1);
  const isOpen = openServerCalls(turns).length > 0;
  const isPaused = isOpen && last?.role === "assistant";
  demand(
    !isOpen || isPaused || last?.content.every(({ type }) => type === "tool_result"),
    "A server_tool_use block was found without its result",
  );
  demand(isPaused || last?.role === "user", "The conversation must end with a user message");
  demand(
    turns.every(({ content }) => content.at(-1)?.type !== "thinking"),
    "The final block in an assistant message cannot be `thinking`",
  );
  // With a budget for thinking, a turn that is still calling tools must have begun with it.
  const asked = turns.findLastIndex(
    ({ role, content }) => role === "user" && content.some(({ type }) => type === "text"),
  );
  const opening = turns[asked + 1]?.content[0]?.type ?? "thinking";
  demand(
    thinking?.type !== "enabled" || opening === "thinking",
    "A final `assistant` message must start with a thinking block",
  );
}

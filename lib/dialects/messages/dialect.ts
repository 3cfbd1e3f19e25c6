import { isJsonObject, type JsonObject, listOr, objectOr, textOf, valueAt } from "../../base/json/value.ts";
import { readMessages } from "../../conversation/follow.ts";
import type { Asked, Dialect, Edits, Memo } from "../dialect.ts";
import { ItemExchange, type Retried } from "../items/exchange.ts";
import { acceptedTools, toolsIn } from "../tools.ts";
import { MESSAGES_FORMAT } from "./format.ts";
import { messageRequestSchema } from "./schema.ts";

/** Tools that Anthropic runs. Their calls are no `tool_use` blocks, and are never suggested. */
const SERVER_TOOL = /^(?:web_search|web_fetch|code_execution|tool_search|advisor)_/;

/** Stands in a thread's history for the `system` and `tools` that only its first request has. */
const THREAD_START = "thread_start";

const continues = ({ thread }: JsonObject) => textOf(objectOr(thread).previous_message_id);

const ERROR_TYPES = new Map([
  [401, "authentication_error"],
  [403, "permission_error"],
  [404, "not_found_error"],
  [413, "request_too_large"],
]);

/** Anthropic's Messages. */
export const messages: Dialect = {
  path: "/messages",
  schema: messageRequestSchema,
  historyOf: (request) => listOr(request.messages) as JsonObject[],
  continues,
  read,
  exchange: (request, setting) => new MessagesExchange(MESSAGES_FORMAT, request, setting),
  replyWith: (text, model) => ({
    id: `msg_${crypto.randomUUID()}`,
    type: "message",
    role: "assistant",
    model,
    content: text ? [{ type: "text", text }] : [],
    stop_reason: "end_turn",
    stop_sequence: null,
    usage: { input_tokens: 0, output_tokens: 0 },
  }),
  errorBody: ({ status, code, message }) => ({
    type: "error",
    error: {
      type: ERROR_TYPES.get(status) ?? (status >= 500 ? "api_error" : "invalid_request_error"),
      code,
      message,
      ...(code === "thread-not-found" && { details: { error_code: "thread_not_found" } }),
    },
  }),
};

function read(request: JsonObject, history: JsonObject[]): Asked {
  const continuesThread = continues(request) !== undefined;
  const start = continuesThread ? history.find(({ type }) => type === THREAD_START) : request;
  const choice = objectOr(request.tool_choice);
  const earlier = start?.system ? [{ role: "system", content: start.system }] : [];
  const format = valueAt(request, ["output_config", "format"]) ?? request.output_format;
  return {
    messages: readMessages([...earlier, ...history]),
    tools: toolsIn(definitionsIn(start ?? {}, history), "input_schema"),
    callable: choice.type === "none" ? [] : choice.type === "tool" ? [String(choice.name)] : undefined,
    wantsText: choice.type === "none" || isJsonObject(format),
    continuesThread,
    whyUnenforceable: continuesThread ? "no `thread` is kept. Send all the messages" : undefined,
    whyUnreadable: start ? undefined : "This `thread` did not begin here, so its tools are unknown.",
  };
}

/** The request's tools, deferred ones included, as its messages have added and removed them since. */
function definitionsIn({ tools }: JsonObject, history: JsonObject[]): JsonObject[] {
  const definitions = listOr(tools).filter(isJsonObject);
  const removed = new Set<unknown>();
  for (const { content } of history) {
    for (const block of listOr(content)) {
      const { type, tool } = objectOr(block);
      if (type !== "tool_addition" && type !== "tool_removal") continue;
      const { definition, name = objectOr(definition).name } = objectOr(tool);
      if (isJsonObject(definition)) definitions.unshift(definition);
      if (type === "tool_removal") removed.add(name);
      else removed.delete(name);
    }
  }
  return definitions.filter(({ type, name }) => !removed.has(name) && !SERVER_TOOL.test(String(type)));
}

class MessagesExchange extends ItemExchange {
  protected editsAfter(attempts: Retried[]): Edits {
    // A call that code made waits for its result in that code's container.
    const container = valueAt(this.writer.attempts[attempts.length - 1]?.envelope, ["container", "id"]);
    return {
      set: {
        ...acceptedTools(this.request, ["input_schema"], this.setting.rules),
        // It would hold the rejected attempts, and not the reply that the agent gets.
        ...(this.request.thread ? { thread: null } : {}),
        ...(container !== undefined && !this.request.container && { container }),
      },
      messages: attempts.flatMap(({ items, results }) => [
        { role: "assistant", content: items },
        {
          role: "user",
          content: results.map(({ callId, text, isError }) => ({
            type: "tool_result",
            tool_use_id: callId,
            content: text,
            is_error: isError,
          })),
        },
      ]),
    };
  }

  remember(isObserved: boolean): { id: string; memo: Memo } | undefined {
    const { request, writer } = this;
    const id = textOf(writer.id);
    if (!isObserved || !request.thread || !id || !writer.latest.isFinished) return undefined;
    const start = continues(request)
      ? []
      : [{ type: THREAD_START, system: request.system, tools: request.tools }];
    const content = writer.latest.items.map(({ value }) => value);
    return { id, memo: { output: [...start, { role: "assistant", content }] } };
  }
}

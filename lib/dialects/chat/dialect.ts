import { type JsonObject, listOr, valueAt } from "../../base/json/value.ts";
import { readMessages } from "../../conversation/follow.ts";
import type { Dialect } from "../dialect.ts";
import { openAiError } from "../openai-error.ts";
import { ChatExchange } from "./exchange.ts";
import { callableIn, toolsOf, whyUnenforceable } from "./request.ts";
import { completionRequestSchema } from "./schema.ts";

/** OpenAI's Chat Completions. */
export const chat: Dialect = {
  path: "/chat/completions",
  schema: completionRequestSchema,
  historyOf: ({ messages }) => listOr(messages) as JsonObject[],
  read: (request, history) => ({
    messages: readMessages(history),
    tools: toolsOf(request),
    callable: callableIn(request),
    wantsText:
      request.tool_choice === "none" ||
      String(valueAt(request, ["response_format", "type"])).startsWith("json"),
    whyUnenforceable: whyUnenforceable(request),
  }),
  exchange: (request, setting) => new ChatExchange(request, setting),
  replyWith: (content, model) => ({
    id: `chatcmpl-${crypto.randomUUID()}`,
    created: Math.floor(Date.now() / 1000),
    model,
    choices: [{ message: { content: content || undefined } }],
  }),
  errorBody: openAiError,
};

import { isJsonObject, type JsonObject, listOr, textOf, valueAt } from "../../base/json/value.ts";
import { readMessages } from "../../conversation/follow.ts";
import { type Asked, type Dialect, UNSEEN } from "../dialect.ts";
import { openAiError } from "../openai-error.ts";
import { toolsIn } from "../tools.ts";
import { type Definition, definitionsIn, newItemId, withFullName } from "./calls.ts";
import { conversationIdOf, inputOf, ResponsesExchange } from "./exchange.ts";
import { responsesFormat, textItem } from "./format.ts";
import { responseRequestSchema } from "./schema.ts";

/** OpenAI's Responses. */
export const responses: Dialect = {
  path: "/responses",
  schema: responseRequestSchema,
  historyOf: inputOf,
  continues: (request) => textOf(request.previous_response_id) || conversationIdOf(request),
  addedAt(request, memo) {
    const id = conversationIdOf(request);
    if (!id || (memo && !memo.lastItemId)) return undefined;
    const query = { order: "asc", limit: "100", ...(memo?.lastItemId && { after: memo.lastItemId }) };
    return {
      path: `/conversations/${encodeURIComponent(id)}/items`,
      search: `?${new URLSearchParams(query)}`,
    };
  },
  kept: {
    idAt: (path) => /^\/responses\/([\w-]+)$/.exec(path)?.[1],
    mend: (reply, { output }) => ({ ...reply, output, output_text: undefined }),
  },
  read,
  exchange: (request, setting) =>
    new ResponsesExchange(responsesFormat(definitionsIn(request, setting.history)), request, setting),
  replyWith: (text, model) => ({
    id: newItemId("resp"),
    object: "response",
    created_at: Math.floor(Date.now() / 1000),
    status: "completed",
    model,
    output: text ? [textItem(text)] : [],
    usage: { input_tokens: 0, output_tokens: 0, total_tokens: 0 },
  }),
  errorBody: openAiError,
};

function read(request: JsonObject, history: JsonObject[]): Asked {
  const { instructions, prompt, tool_choice, background } = request;
  const definitions = definitionsIn(request, history);
  const names = new Set(definitions.map(({ name }) => name));
  const earlier = [
    ...(instructions ? [{ role: "system", content: instructions }] : []),
    ...(prompt ? [UNSEEN] : []),
  ];
  const isFetchedLater = background && !request.stream;
  return {
    messages: readMessages([
      ...earlier,
      ...withoutOwnWords(history).map((item) => withFullName(item, names)),
    ]),
    tools: toolsIn(definitions, "parameters"),
    callable: callableIn(tool_choice, definitions),
    wantsText:
      tool_choice === "none" || String(valueAt(request, ["text", "format", "type"])).startsWith("json"),
    whyUnenforceable: background ? "a response cannot run in the `background`" : undefined,
    whyUnreadable: isFetchedLater
      ? "The calls of a response that runs in the `background` cannot be checked."
      : prompt && !request.tools
        ? "The tools of a stored `prompt` are unknown here. Send `tools` too."
        : undefined,
  };
}

/** The AI SDK sends the model's reasoning and text as references. Those hide no value, since they vouch for none. */
function withoutOwnWords(history: JsonObject[]): JsonObject[] {
  const asked = history.findIndex(({ role }) => role === "user");
  const isOwn = ({ type, id }: JsonObject) => type === "item_reference" && /^(?:rs|msg)_/.test(String(id));
  return history.filter((item, at) => asked < 0 || at < asked || !isOwn(item));
}

/** A choice may name a namespace, a member of one, or a tool that has only a type. */
function callableIn(choice: unknown, definitions: readonly Definition[]): string[] | undefined {
  if (choice === "none") return [];
  if (!isJsonObject(choice) || !(choice.name || choice.type === "allowed_tools")) return undefined;
  const chosen = choice.name ? [choice] : listOr(choice.tools).filter(isJsonObject);
  const named = new Set(chosen.map(({ name, type }) => name ?? type));
  return definitions
    .filter(({ name, member, namespace }) =>
      [name, member, namespace].some((each) => each && named.has(each)),
    )
    .map(({ name }) => name);
}

import { isJsonObject, type JsonObject, valueAt } from "../../base/json/value.ts";
import type { AssistantMessage, Message } from "../../conversation/message.ts";
import type { ModelCall } from "../../events/model.ts";
import { parseArguments, writeArguments } from "../../validator/arguments/parse.ts";
import type { Tool } from "../../validator/index.ts";
import { mendHistory } from "../history.ts";
import type { WireRules } from "../wire-rules.ts";
import type { CompletionRequest } from "./schema.ts";

/** A request's function tools, in either of their forms. Of two with one name, the first counts. */
export function toolsOf({ tools, functions }: CompletionRequest): Tool[] {
  const definitions = [
    ...(tools ?? []).map((tool) => tool.function),
    ...(Array.isArray(functions) ? functions : []),
  ];
  const byName = new Map<string, Tool>();
  for (const { name, description, parameters } of definitions.filter(isJsonObject)) {
    if (typeof name !== "string" || byName.has(name)) continue;
    byName.set(name, {
      name,
      description: typeof description === "string" ? description : undefined,
      parameters: isJsonObject(parameters) ? parameters : undefined,
    });
  }
  return [...byName.values()];
}

/** Why calls in the reply to this request could not all be held back and checked, if they could not. */
export function whyUnenforceable({ n, functions, tools }: CompletionRequest): string | undefined {
  if (Number(n ?? 1) !== 1) return "`n` must be 1";
  if (functions) return "send `tools` in place of `functions`";
  return tools?.every((tool) => isJsonObject(tool.function)) === false
    ? "every tool must be a function"
    : undefined;
}

/** The only tools that a request lets the model call, if it names any. */
export function callableIn(request: JsonObject): string[] | undefined {
  const choice = request.tool_choice ?? request.function_call;
  if (choice === "none") return [];
  const nameIn = (tool: unknown) =>
    isJsonObject(tool) ? (valueAt(tool, ["function", "name"]) ?? tool.name) : tool;
  // Servers differ in where they take the list: in `tool_choice.allowed_tools`, in `tool_choice`, or beside it.
  const lists = [
    valueAt(choice, ["allowed_tools", "tools"]),
    valueAt(choice, ["tools"]),
    request.allowed_tools,
  ];
  const named = isJsonObject(choice) && nameIn(choice) ? [choice] : lists.find(Array.isArray);
  return named?.map(nameIn).filter((name) => typeof name === "string");
}

export function wantsText({ tool_choice, response_format }: CompletionRequest): boolean {
  return tool_choice === "none" || String(valueAt(response_format, ["type"])).startsWith("json");
}

/**
 * Rejected replies and their answers, as messages that a server with these rules accepts. `signed` holds each
 * reply's `reasoning_details`, which OpenRouter wants back as they came.
 */
export function messagesOf(
  corrections: Message[],
  tools: readonly Tool[],
  rules: WireRules,
  signed: readonly unknown[],
): JsonObject[] {
  const mended = mendHistory(corrections, new Set(tools.map(({ name }) => name)), rules);
  let replies = 0;
  return mended.flatMap((message): JsonObject[] => {
    // Mending opens a history with a message of the user's. Here the request's own come first.
    if (message.role === "user") return [];
    if (message.role === "assistant") return [chatReply(message, signed[replies++])];
    return [{ role: "tool", tool_call_id: message.callId, content: message.text }];
  });
}

function chatReply(
  { text, reasoning = [], calls }: AssistantMessage,
  reasoning_details: unknown,
): JsonObject {
  const readable = (call: ModelCall): ModelCall => {
    const parsed = parseArguments(call.arguments, true);
    return { ...call, arguments: writeArguments(parsed.ok ? parsed.value : {}, call.arguments) };
  };
  return {
    role: "assistant",
    content: text,
    reasoning_content: reasoning.find(({ providerData }) => providerData?.compatible)?.text,
    reasoning_details,
    tool_calls: calls.map(readable).map(toolCallOf),
  };
}

export function toolCallOf({ id, name, arguments: text, providerData }: ModelCall): JsonObject {
  const thought_signature = providerData?.google?.thoughtSignature;
  const signed = thought_signature ? { extra_content: { google: { thought_signature } } } : {};
  return { id, type: "function", function: { name, arguments: text }, ...signed };
}

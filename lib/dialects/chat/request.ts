import { stringifyExact } from "../../base/json/exact.ts";
import { isJsonObject, type JsonObject, listOr, objectOr, valueAt } from "../../base/json/value.ts";
import type { AssistantMessage, Message } from "../../conversation/message.ts";
import type { ModelCall } from "../../events/model.ts";
import { parseArguments } from "../../validator/arguments/parse.ts";
import type { Tool } from "../../validator/index.ts";
import { mendHistory } from "../history.ts";
import { signedCall } from "../signatures.ts";
import { toolsIn } from "../tools.ts";
import type { WireRules } from "../wire-rules.ts";
import { reasoningFields } from "./reasoning.ts";

/** A request's function tools, in either of their forms. */
export function toolsOf({ tools, functions }: JsonObject): Tool[] {
  return toolsIn(
    [...listOr(tools).map((tool) => objectOr(tool).function), ...listOr(functions)],
    "parameters",
  );
}

export function whyUnenforceable({ n, functions, tools }: JsonObject): string | undefined {
  if (Number(n ?? 1) !== 1) return "`n` must be 1";
  if (functions) return "send `tools` in place of `functions`";
  return listOr(tools).every((tool) => isJsonObject(objectOr(tool).function))
    ? undefined
    : "every tool must be a function";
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

/** Rejected replies and their answers, as messages that a server with these rules accepts. */
export function correctionMessages(
  corrections: Message[],
  tools: readonly Tool[],
  rules: WireRules,
): JsonObject[] {
  const mended = mendHistory(corrections, new Set(tools.map(({ name }) => name)), rules);
  return mended.flatMap((message): JsonObject[] => {
    // Mending opens a history with a message of the user's. Here the request's own come first.
    if (message.role === "user") return [];
    if (message.role === "assistant") return [chatReply(message, rules)];
    return [{ role: "tool", tool_call_id: message.callId, content: message.text }];
  });
}

function chatReply({ text, reasoning = [], calls }: AssistantMessage, rules: WireRules): JsonObject {
  const readable = (call: ModelCall): ModelCall => {
    const parsed = parseArguments(call.arguments, true);
    return { ...call, arguments: stringifyExact(parsed.ok ? parsed.value : {}) };
  };
  return {
    role: "assistant",
    content: text,
    ...reasoningFields(reasoning, calls.length > 0, rules),
    tool_calls: toolCallsOf(calls.map(readable), rules),
  };
}

export function toolCallsOf(calls: readonly ModelCall[], rules: WireRules): JsonObject[] {
  return calls.map(({ id, name, arguments: text, providerData }, position) => {
    const thought_signature = signedCall(providerData, position, rules)?.google?.thoughtSignature;
    const signed = thought_signature ? { extra_content: { google: { thought_signature } } } : {};
    return { id, type: "function", function: { name, arguments: text }, ...signed };
  });
}

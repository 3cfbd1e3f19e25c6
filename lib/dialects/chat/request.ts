import { stringifyExact } from "../../base/json/exact.ts";
import { isJsonObject, type JsonObject, objectOr, valueAt } from "../../base/json/value.ts";
import type { AssistantMessage, Message } from "../../conversation/message.ts";
import type { ModelCall } from "../../events/model.ts";
import { withPlainRoot } from "../../formats/plain-root.ts";
import { parseArguments } from "../../validator/arguments/parse.ts";
import type { Tool } from "../../validator/index.ts";
import { mendHistory } from "../history.ts";
import { signedCall } from "../signatures.ts";
import type { WireRules } from "../wire-rules.ts";
import { reasoningFields } from "./reasoning.ts";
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

/** The tools to send in place of the request's own, if a server with these rules would refuse those. */
export function acceptedTools(
  { tools }: CompletionRequest,
  { plainRoot }: WireRules,
): JsonObject[] | undefined {
  if (!plainRoot || !tools) return undefined;
  const accepted = tools.map((tool) => {
    const definition = objectOr(tool.function);
    const schema = objectOr(definition.parameters);
    const parameters = withPlainRoot(schema);
    return parameters === schema ? tool : { ...tool, function: { ...definition, parameters } };
  });
  return accepted.some((tool, index) => tool !== tools[index]) ? accepted : undefined;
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

/** Rejected replies and their answers, as messages that a server with these rules accepts. */
export function messagesOf(corrections: Message[], tools: readonly Tool[], rules: WireRules): JsonObject[] {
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

import type {
  JSONSchema7,
  LanguageModelV3CallOptions,
  LanguageModelV3FunctionTool,
  LanguageModelV3Message,
  LanguageModelV3Prompt,
  LanguageModelV3ToolResultPart,
  SharedV3ProviderOptions,
} from "@ai-sdk/provider";
import { stringifyExact } from "../base/json/exact.ts";
import type {
  AssistantMessage,
  Message,
  ToolCall,
  ToolResult,
  UserMessage,
} from "../conversation/message.ts";
import { reasoningFields } from "../dialects/chat/reasoning.ts";
import { mendHistory } from "../dialects/history.ts";
import { isBound, signedCall } from "../dialects/signatures.ts";
import type { WireRules } from "../dialects/wire-rules.ts";
import type { ModelRequest } from "../events/model.ts";
import { withPlainRoot } from "../formats/plain-root.ts";
import { parseArguments } from "../validator/arguments/parse.ts";
import type { Tool } from "../validator/schema.ts";
import type { ModelHandle } from "./handle.ts";
import { originOf, replayData } from "./provider-data.ts";

/** All that a model is sent in one step. */
export type Question = { system: string; messages: Message[]; tools: Tool[] };
export type Prompt = { prompt: LanguageModelV3Prompt; tools: LanguageModelV3FunctionTool[] };
type AssistantPart = Extract<LanguageModelV3Message, { role: "assistant" }>["content"][number];

/** What a model with no rules of its own would be sent. */
export function promptFor(question: Question): ModelRequest {
  return describeRequest(buildPrompt(question));
}

export function buildPrompt({ system, messages, tools }: Question, model?: ModelHandle): Prompt {
  const origin = model && originOf(model.languageModel);
  const rules = model?.rules ?? {};
  const history = mendHistory(messages, new Set(tools.map((tool) => tool.name)), rules);
  const prompt: LanguageModelV3Prompt = [];
  for (const message of history) {
    const last = prompt.at(-1);
    if (message.role !== "tool") prompt.push(sdkMessage(message, origin, rules));
    else if (last?.role === "tool") last.content.push(resultPart(message));
    else prompt.push({ role: "tool", content: [resultPart(message)] });
  }
  if (system.trim() !== "") prompt.unshift({ role: "system", content: wellFormed(system) });
  return { prompt, tools: tools.map((tool) => acceptedTool(functionTool(tool), rules)) };
}

/** The tool with a schema that a provider with these rules accepts. */
export function acceptedTool(
  tool: LanguageModelV3FunctionTool,
  { plainRoot }: WireRules,
): LanguageModelV3FunctionTool {
  return plainRoot ? { ...tool, inputSchema: withPlainRoot({ ...tool.inputSchema }) } : tool;
}

export function describeRequest(options: LanguageModelV3CallOptions): ModelRequest {
  return {
    messages: options.prompt.map(({ role, content }) => ({ role, content })),
    tools: functionToolsOf(options).map(({ name, description, inputSchema }) => ({
      name,
      description,
      inputSchema,
    })),
  };
}

export function functionToolsOf({ tools = [] }: LanguageModelV3CallOptions): LanguageModelV3FunctionTool[] {
  return tools.filter((tool) => tool.type === "function");
}

export function resultText({ output }: LanguageModelV3ToolResultPart): string {
  if (output.type === "execution-denied") return output.reason ?? "The call was denied.";
  return typeof output.value === "string" ? output.value : stringifyExact(output.value);
}

function functionTool({ name, description, parameters }: Tool): LanguageModelV3FunctionTool {
  // Providers insist on an object at the root, and some on its `properties`.
  const inputSchema = {
    ...parameters,
    type: "object",
    properties: parameters?.properties ?? {},
  } as JSONSchema7;
  return { type: "function", name, description: description || undefined, inputSchema };
}

function sdkMessage(
  message: UserMessage | AssistantMessage,
  origin: string | undefined,
  rules: WireRules,
): LanguageModelV3Message {
  const text = { type: "text" as const, text: wellFormed(message.text) };
  if (message.role === "user") return { role: "user", content: [text] };

  const hasCalls = message.calls.length > 0;
  const reasoning = (message.reasoning ?? []).flatMap(({ text, providerData: kept }) => {
    const providerData = replayData(kept, origin);
    // Most providers want reasoning back only where it led to a call.
    const isWanted = hasCalls || isBound(providerData) || rules.reasoningContent === "all";
    // An agent's own DeepSeek provider marks its reasoning in no way.
    return isWanted && (providerData || (!kept && rules.reasoningContent))
      ? [{ text: wellFormed(text), providerData }]
      : [];
  });
  const content: AssistantPart[] = reasoning.map(({ text, providerData }) => ({
    type: "reasoning",
    text,
    providerOptions: providerData,
  }));
  if (text.text.trim() !== "") content.push(text);
  for (const [position, call] of message.calls.entries())
    content.push(callPart(call, signedCall(replayData(call.providerData, origin), position, rules)));
  const openaiCompatible = reasoningFields(reasoning, hasCalls, rules);
  const hasFields = Object.keys(openaiCompatible).length > 0;
  return { role: "assistant", content, ...(hasFields && { providerOptions: { openaiCompatible } }) };
}

/** Arguments that cannot be read are replayed as `{}`. The result still says what was wrong with them. */
function callPart(call: ToolCall, providerOptions: SharedV3ProviderOptions | undefined): AssistantPart {
  const parsed = parseArguments(call.arguments, true);
  return {
    type: "tool-call",
    toolCallId: call.id,
    toolName: call.name,
    input: parsed.ok ? parsed.value : {},
    ...(providerOptions && { providerOptions }),
  };
}

function resultPart({ callId, name = "", ...result }: ToolResult): LanguageModelV3ToolResultPart {
  const value = result.text.trim() === "" ? "(no output)" : wellFormed(result.text);
  const output = result.isError ? { type: "error-text" as const, value } : { type: "text" as const, value };
  return { type: "tool-result", toolCallId: callId, toolName: name, output };
}

/** Half of a surrogate pair, as left by clipping text, makes providers refuse the request as invalid JSON. */
function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\uFFFD");
}

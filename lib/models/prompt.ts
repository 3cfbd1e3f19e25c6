import type {
  LanguageModelV3CallOptions,
  LanguageModelV3FunctionTool,
  LanguageModelV3Message,
  LanguageModelV3Prompt,
  LanguageModelV3ToolResultPart,
} from "@ai-sdk/provider";
import { type AnsweredCall, type MendedTurn, mendHistory } from "../dialects/history.ts";
import type { ModelRequest, Turn } from "../events/model.ts";
import { parseArguments } from "../validator/arguments/parse.ts";
import type { Tool } from "../validator/schema.ts";
import type { ModelHandle } from "./handle.ts";
import { originOf, replayData } from "./provider-data.ts";

export type Conversation = { system: string; turns: Turn[]; tools: Tool[] };
export type Prompt = { prompt: LanguageModelV3Prompt; tools: LanguageModelV3FunctionTool[] };
type AssistantPart = Extract<LanguageModelV3Message, { role: "assistant" }>["content"][number];

/** What a model with no rules of its own would be sent. */
export function promptFor(conversation: Conversation): ModelRequest {
  return describeRequest(buildPrompt(conversation));
}

export function buildPrompt({ system, turns, tools }: Conversation, model?: ModelHandle): Prompt {
  const origin = model && originOf(model.languageModel);
  const history = mendHistory(turns, new Set(tools.map((tool) => tool.name)), model?.rules ?? {});
  const prompt = history.flatMap((turn) => messagesOf(turn, origin));
  if (system.trim() !== "") prompt.unshift({ role: "system", content: wellFormed(system) });
  return { prompt, tools: tools.map(functionTool) };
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
  return typeof output.value === "string" ? output.value : JSON.stringify(output.value);
}

function functionTool({ name, description, parameters }: Tool): LanguageModelV3FunctionTool {
  // Providers insist on an object at the root, and some on its `properties`.
  const inputSchema = { ...parameters, type: "object" as const, properties: parameters?.properties ?? {} };
  return { type: "function", name, description: description || undefined, inputSchema };
}

function messagesOf(turn: MendedTurn, origin: string | undefined): LanguageModelV3Message[] {
  const text = { type: "text" as const, text: wellFormed(turn.text) };
  if (turn.role === "user") return [{ role: "user", content: [text] }];
  if (turn.calls.length === 0) return [{ role: "assistant", content: [text] }];

  // Providers want reasoning back only where it led to a call.
  const content = turn.reasoning.flatMap(({ text, providerData }): AssistantPart[] => {
    const providerOptions = replayData(providerData, origin);
    return providerOptions ? [{ type: "reasoning", text, providerOptions }] : [];
  });
  if (text.text.trim() !== "") content.push(text);
  content.push(...turn.calls.map((call) => callPart(call, origin)));
  return [
    { role: "assistant", content },
    { role: "tool", content: turn.calls.map(resultPart) },
  ];
}

/** Arguments that cannot be read are replayed as `{}`. The result still says what was wrong with them. */
function callPart(call: AnsweredCall, origin: string | undefined): AssistantPart {
  const parsed = parseArguments(call.arguments, true);
  const providerOptions = replayData(call.providerData, origin);
  return {
    type: "tool-call",
    toolCallId: call.id,
    toolName: call.name,
    input: parsed.ok ? parsed.value : {},
    ...(providerOptions && { providerOptions }),
  };
}

function resultPart({ id, name, result }: AnsweredCall): LanguageModelV3ToolResultPart {
  const value = result.text.trim() === "" ? "(no output)" : wellFormed(result.text);
  const output = result.isError ? { type: "error-text" as const, value } : { type: "text" as const, value };
  return { type: "tool-result", toolCallId: id, toolName: name, output };
}

/** Half of a surrogate pair, as left by clipping text, makes providers refuse the request as invalid JSON. */
function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\uFFFD");
}

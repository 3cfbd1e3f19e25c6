import type {
  LanguageModelV3CallOptions,
  LanguageModelV3Prompt,
  LanguageModelV3ToolResultOutput,
} from "@ai-sdk/provider";
import { isJsonObject, type JsonObject } from "../base/json/value.ts";
import type { Tool } from "../validator/schema.ts";

export type Call = { name: string; args: JsonObject };

/** A call as the history shows it, with the result or the feedback that answered it. */
export type Attempt = Call & { ok: boolean; output: string };

/** One user message and what has followed from it. */
export type Exchange = { request: string; steps: Attempt[][]; answer: string };

/** Only the start of a longer message is read, which bounds the time that a reply takes. */
const MOST_CHARACTERS = 4_000;

export function exchangesIn(prompt: LanguageModelV3Prompt): Exchange[] {
  const exchanges: Exchange[] = [];
  const byId = new Map<string, Attempt>();
  for (const message of prompt) {
    if (message.role === "system") continue;
    const text = message.content.map((part) => (part.type === "text" ? part.text : "")).join("");
    if (message.role === "user") {
      exchanges.push({ request: text.trim().slice(0, MOST_CHARACTERS), steps: [], answer: "" });
    }
    const step: Attempt[] = [];
    for (const part of message.content) {
      if (part.type === "tool-call") {
        const attempt = {
          name: part.toolName,
          args: isJsonObject(part.input) ? part.input : {},
          ok: false,
          output: "",
        };
        byId.set(part.toolCallId, attempt);
        step.push(attempt);
      } else if (part.type === "tool-result") {
        Object.assign(byId.get(part.toolCallId) ?? {}, readOutput(part.output));
      }
    }
    const current = exchanges.at(-1);
    if (current && step.length > 0) current.steps.push(step);
    if (current && message.role === "assistant") current.answer = text;
  }
  return exchanges;
}

function readOutput(output: LanguageModelV3ToolResultOutput): Pick<Attempt, "ok" | "output"> {
  if (output.type === "execution-denied") return { ok: false, output: "The user denied the call." };
  const text = typeof output.value === "string" ? output.value : JSON.stringify(output.value);
  return { ok: !output.type.startsWith("error"), output: text };
}

export function toolsIn({ tools = [], toolChoice }: LanguageModelV3CallOptions): Tool[] {
  if (toolChoice?.type === "none") return [];
  return tools
    .filter((tool) => tool.type === "function")
    .map(({ name, description, inputSchema }) => ({
      name,
      description,
      parameters: inputSchema as JsonObject,
    }));
}

/** A result as a value. Text that merely looks like JSON, such as a file's contents, stays text. */
export function resultOf({ output }: Attempt): unknown {
  try {
    const value: unknown = JSON.parse(output);
    return JSON.stringify(value) === output ? value : output;
  } catch {
    return output;
  }
}

import type { LanguageModelV3CallOptions, LanguageModelV3Prompt } from "@ai-sdk/provider";
import { stringifyExact } from "../base/json/exact.ts";
import { isJsonObject, type JsonObject, parseJson } from "../base/json/value.ts";
import { readMessages } from "../conversation/follow.ts";
import { resultsIn } from "../conversation/pairing.ts";
import type { Tool } from "../validator/schema.ts";

export type SimulatedCall = { name: string; args: JsonObject };

/** A call as the history shows it, with the result or the feedback that answered it. */
export type AnsweredCall = SimulatedCall & { ok: boolean; output: string };

/** One user message and what has followed from it. */
export type Exchange = { request: string; steps: AnsweredCall[][]; answer: string };

/** Only the start of a longer message is read, which bounds the time that a reply takes. */
const MOST_CHARACTERS = 4_000;

export function exchangesIn(prompt: LanguageModelV3Prompt): Exchange[] {
  const messages = readMessages(prompt);
  const results = resultsIn(messages);
  const exchanges: Exchange[] = [];
  for (const message of messages) {
    const current = exchanges.at(-1);
    if (message.role === "user")
      exchanges.push({ request: message.text.trim().slice(0, MOST_CHARACTERS), steps: [], answer: "" });
    if (!current || message.role !== "assistant") continue;
    current.answer = message.text;
    const step = message.calls.map((call): AnsweredCall => {
      const [args, result] = [parseJson(call.arguments), results.get(call)];
      const ok = result !== undefined && !result.isError;
      return { name: call.name, args: isJsonObject(args) ? args : {}, ok, output: result?.text ?? "" };
    });
    if (step.length > 0) current.steps.push(step);
  }
  return exchanges;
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
export function resultOf({ output }: AnsweredCall): unknown {
  const value = parseJson(output);
  return stringifyExact(value) === output ? value : output;
}

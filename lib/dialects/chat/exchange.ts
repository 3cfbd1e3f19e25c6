import { stringifyExact } from "../../base/json/exact.ts";
import { isJsonObject, type JsonObject, listOr, valueAt } from "../../base/json/value.ts";
import type { Message } from "../../conversation/message.ts";
import type { Tool } from "../../validator/index.ts";
import type { Conclusion, Edits, Exchange, ExchangeOptions } from "../dialect.ts";
import type { Part } from "../streams.ts";
import { acceptedTools } from "../tools.ts";
import { choiceOf } from "./chunks.ts";
import { chatParts } from "./parts.ts";
import { correctionMessages, toolCallsOf } from "./request.ts";

/** Writes one chat completion, whole or as a stream, as its request asked. */
export class ChatExchange implements Exchange {
  readonly read = chatParts;
  private envelope: JsonObject = {};
  private choice: JsonObject = {};
  private message: JsonObject = {};
  private hasSentChunk = false;
  private needsBreak = false;
  /** The agent may send these back. They go out with the calls, in one piece. */
  private reasoningDetails: unknown[] = [];

  constructor(
    private readonly request: JsonObject,
    private readonly setting: ExchangeOptions,
  ) {}

  edits(corrections: Message[], tools: readonly Tool[]): Edits {
    const { rules } = this.setting;
    return {
      set: acceptedTools(this.request, ["function", "parameters"], rules),
      messages: corrections.length > 0 ? correctionMessages(corrections, tools, rules) : [],
    };
  }

  take(part: Part): void {
    if (part.type === "raw" && isJsonObject(part.rawValue)) this.copy(part.rawValue);
    if (part.type === "text-delta") this.say(part.delta);
    if (part.type === "reasoning-end")
      this.reasoningDetails.push(...listOr(part.providerMetadata?.compatible?.reasoning_details));
  }

  /** Takes all that an upstream chunk holds but its text, calls, reasoning details, finish and usage. */
  private copy(chunk: JsonObject): void {
    const { choices, usage, ...envelope } = chunk;
    const { choice, delta } = choiceOf(chunk);
    const { role, content, tool_calls, function_call, reasoning_details, ...others } = delta;
    // The chunks of one stream share an id, whichever attempt they came from.
    this.envelope = { ...this.envelope, ...envelope, ...(this.hasSentChunk && { id: this.envelope.id }) };
    this.choice = choice;
    this.keep(others);
    if (this.request.stream && (Object.values(others).some(Boolean) || choice.logprobs))
      this.send(others, { logprobs: choice.logprobs });
  }

  private say(text: string): void {
    if (this.request.stream) this.send({ content: this.needsBreak ? `\n\n${text}` : text });
    this.keep({ content: text });
    this.needsBreak = false;
  }

  restart(): void {
    this.needsBreak ||= Boolean(this.message.content);
    this.message = {};
  }

  finish({ calls, finishReason, usage }: Conclusion): void {
    const { rules, outlet } = this.setting;
    const toolCalls = toolCallsOf(calls, rules);
    const details = this.reasoningDetails.length > 0 && { reasoning_details: this.reasoningDetails };
    const finish_reason = calls.length > 0 ? "tool_calls" : finishReason;
    if (!this.request.stream) {
      const message = {
        role: "assistant",
        content: calls.length > 0 ? null : "",
        ...this.message,
        ...details,
        ...(calls.length > 0 && { tool_calls: toolCalls }),
      };
      const { delta, ...choice } = this.choice;
      const choices = [{ ...choice, index: 0, message, finish_reason }];
      outlet.json({ ...this.envelope, object: "chat.completion", choices, usage });
      return;
    }
    if (details) this.send(details);
    for (const [index, call] of toolCalls.entries()) this.send({ tool_calls: [{ index, ...call }] });
    const isUsageApart = valueAt(this.request, ["stream_options", "include_usage"]) === true;
    this.send({}, { finish_reason }, isUsageApart ? undefined : usage);
    if (isUsageApart && usage) outlet.write(eventOf({ ...this.envelope, object: CHUNK, choices: [], usage }));
    outlet.end("data: [DONE]\n\n");
  }

  fail(error: JsonObject): void {
    this.setting.outlet.end(eventOf(error));
  }

  private keep(fields: JsonObject): void {
    for (const [key, value] of Object.entries(fields)) {
      const before = this.message[key];
      if (Array.isArray(before)) this.message[key] = before.concat(value ?? []);
      else this.message[key] = typeof before === "string" ? before + String(value ?? "") : value;
    }
  }

  private send(delta: JsonObject, choice: JsonObject = {}, usage?: unknown): void {
    const opening = this.hasSentChunk ? {} : { role: "assistant" };
    this.hasSentChunk = true;
    const choices = [{ index: 0, delta: { ...opening, ...delta }, finish_reason: null, ...choice }];
    this.setting.outlet.write(eventOf({ ...this.envelope, object: CHUNK, choices, usage }));
  }
}

const CHUNK = "chat.completion.chunk";

const eventOf = (data: JsonObject): string => `data: ${stringifyExact(data)}\n\n`;

import { stringifyExact } from "../../base/json/exact.ts";
import { isJsonObject, type JsonObject, valueAt } from "../../base/json/value.ts";
import type { ModelCall } from "../../events/model.ts";
import { EVENT_STREAM_HEADERS } from "../event-stream.ts";
import type { WireRules } from "../wire-rules.ts";
import { choiceOf } from "./chunks.ts";
import { toolCallsOf } from "./request.ts";
import type { CompletionRequest } from "./schema.ts";

type Conclusion = { calls: ModelCall[]; finishReason: string | undefined; usage: unknown; rules?: WireRules };

/**
 * Writes one chat completion, whole or as a stream, as its request asked. A stream's status is not sent
 * until there is something to say, so that a failure before then still gets a status of its own.
 */
export class CompletionWriter {
  private envelope: JsonObject = {};
  private choice: JsonObject = {};
  private message: JsonObject = {};
  private stream: ReadableStreamDefaultController<Uint8Array> | undefined;
  private hasSentChunk = false;
  private isCancelled = false;
  private needsBreak = false;
  private reasoningDetails: unknown[] = [];

  constructor(
    private readonly request: CompletionRequest,
    private readonly respond: (response: Response) => void,
    private readonly onCancel: () => void = () => {},
  ) {}

  /** Takes all that an upstream chunk holds but its text, calls, reasoning details, finish and usage. */
  copy(chunk: JsonObject): void {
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

  say(text: string): void {
    if (this.request.stream) this.send({ content: this.needsBreak ? `\n\n${text}` : text });
    this.keep({ content: text });
    this.needsBreak = false;
  }

  /** Adds `reasoning_details` that the agent may send back. They go out with the calls, in one piece. */
  addReasoningDetails(details: unknown[]): void {
    this.reasoningDetails = this.reasoningDetails.concat(details);
  }

  /** Keeps a stream's connection from falling silent, with a comment that clients skip. */
  keepAlive(): void {
    if (this.request.stream) this.enqueue(": waiting\n\n");
  }

  /** Begins another attempt. What has been streamed cannot be taken back. */
  restart(): void {
    this.needsBreak ||= Boolean(this.message.content);
    this.message = {};
  }

  finish({ calls, finishReason, usage, rules = {} }: Conclusion): void {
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
      this.respond(Response.json({ ...this.envelope, object: "chat.completion", choices, usage }));
      return;
    }
    if (details) this.send(details);
    for (const [index, call] of toolCalls.entries()) this.send({ tool_calls: [{ index, ...call }] });
    const isUsageApart = valueAt(this.request, ["stream_options", "include_usage"]) === true;
    this.send({}, { finish_reason }, isUsageApart ? undefined : usage);
    if (isUsageApart && usage)
      this.write(stringifyExact({ ...this.envelope, object: CHUNK, choices: [], usage }));
    this.end("[DONE]");
  }

  /** In a stream that has begun, the error is its last event, which OpenAI's clients throw. */
  async fail(response: Response, message: string): Promise<void> {
    if (!this.stream) return this.respond(response);
    const body: unknown = await response.json().catch(() => undefined);
    this.end(
      stringifyExact(
        isJsonObject(body) && body.error ? body : { error: { code: "upstream-error", message } },
      ),
    );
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
    this.write(stringifyExact({ ...this.envelope, object: CHUNK, choices, usage }));
  }

  private write(data: string): void {
    this.enqueue(`data: ${data}\n\n`);
  }

  private enqueue(text: string): void {
    if (!this.stream) this.open();
    if (!this.isCancelled) this.stream?.enqueue(new TextEncoder().encode(text));
  }

  private end(data: string): void {
    this.write(data);
    if (!this.isCancelled) this.stream?.close();
  }

  private open(): void {
    const body = new ReadableStream<Uint8Array>({
      start: (controller) => {
        this.stream = controller;
      },
      cancel: () => {
        this.isCancelled = true;
        this.onCancel();
      },
    });
    this.respond(new Response(body, { headers: EVENT_STREAM_HEADERS }));
  }
}

const CHUNK = "chat.completion.chunk";

import { isJsonObject, type JsonObject } from "../../base/json/value.ts";
import type { ToolCall } from "../../conversation/message.ts";
import { holdsUnseenText } from "../../conversation/parts.ts";
import { type Bytes, type Payload, payloadsOf } from "../event-stream.ts";
import { cutOff, ModelFailure } from "../failure.ts";
import type { Part } from "../streams.ts";
import { type Finish, usageOf } from "../usage.ts";

export type Kind =
  | "text"
  | "reasoning"
  /** A call that the agent runs, once it has passed the gates. */
  | "call"
  /** Anything else that the agent must answer, such as a click. It cannot be judged. */
  | "request"
  /** What the provider ran itself, and whatever we do not know. */
  | "hosted";

/** How a dialect's replies are read. */
export type ItemReading = {
  /** As in "something other than …". */
  expected: string;
  /** Applies an event, or a whole reply. It gives the error that this reports, if any. */
  read(payload: Payload, reply: ItemReply): JsonObject | undefined;
  kindOf(item: JsonObject): Kind;
  textOf(item: JsonObject): string;
  callIn(item: JsonObject): ToolCall;
  finishReasonOf(envelope: JsonObject): Finish["finishReason"];
};

export type Item = {
  kind: Kind;
  /** As a whole reply would have it, so far. */
  value: JsonObject;
  /** The upstream's own events that are yet to be passed on, each with the length of the reply's text by then. */
  events?: { event: JsonObject; textEnd: number }[];
  /** Of a text or reasoning, or the arguments of a call as they were streamed. */
  text: string;
  /** Where a text begins in all the text of its reply. */
  start: number;
  /** The reasoning that led to it. */
  reasons: Item[];
  /** Of a call, once its reply has ended. */
  callId?: string;
  /** Of reasoning, the first item that it led to. */
  sequel?: Item;
  isDone: boolean;
};

/** One reply of the upstream's, as far as it has arrived. */
export class ItemReply {
  /** All but its items. */
  envelope: JsonObject = {};
  readonly items: Item[] = [];
  isFinished = false;
  textLength = 0;
  /** The end of the text, which the guard has not let through yet. */
  withheld = "";
  private readonly byKey = new Map<unknown, Item>();
  private readonly parts: Part[] = [];

  constructor(private readonly format: ItemReading) {}

  /** The reply as the guard reads it. A `raw` part only says that an item has changed. */
  async *read(body: Bytes): AsyncGenerator<Part> {
    const { format } = this;
    for await (const payload of payloadsOf(body, format.expected)) {
      const error = format.read(payload, this);
      if (error) return yield { type: "error", error };
      yield* this.parts.splice(0);
      if (this.isFinished) break;
      yield { type: "raw", rawValue: undefined };
    }
    if (!this.isFinished) throw new ModelFailure(cutOff());
    for (const item of this.calls()) {
      const { id, name, arguments: text } = format.callIn(item.value);
      item.callId = id;
      yield { type: "tool-call", toolCallId: id, toolName: name, input: item.text || text };
    }
    const { usage } = this.envelope;
    const finishReason = format.finishReasonOf(this.envelope);
    yield { type: "finish", finishReason, usage: usageOf(isJsonObject(usage) ? usage : undefined) };
  }

  calls(): Item[] {
    return this.items.filter(({ kind }) => kind === "call");
  }

  /** Begins an item, which later events may name by any of these keys. */
  open(value: JsonObject, ...keys: unknown[]): Item {
    const kind = this.format.kindOf(value);
    const last = this.items.at(-1);
    const isAfterReasoning = last?.kind === "reasoning";
    const reasons = isAfterReasoning || kind !== "reasoning" ? (last?.reasons ?? []) : [];
    const item: Item = { kind, value, text: "", start: this.textLength, reasons, isDone: false };
    if (kind === "reasoning") reasons.push(item);
    else for (const reason of reasons) reason.sequel ??= item;
    // The values in its result are out of our sight, and the guard must know that.
    if (kind === "hosted" && holdsUnseenText(String(value.type)))
      this.parts.push({ type: "tool-result", toolCallId: "", toolName: "", result: "" });
    this.items.push(item);
    for (const key of keys) if (key !== undefined) this.byKey.set(key, item);
    this.catchUp(item);
    return item;
  }

  find(...keys: unknown[]): Item | undefined {
    return this.byKey.get(keys.find((key) => this.byKey.has(key)));
  }

  addText(item: Item, delta: string): void {
    item.text += delta;
    if (delta === "") return;
    if (item.kind === "reasoning") this.parts.push({ type: "reasoning-delta", id: "reasoning", delta });
    if (item.kind !== "text") return;
    this.textLength += delta.length;
    this.withheld += delta;
    this.parts.push({ type: "text-delta", id: "text", delta });
  }

  /** Keeps an event that has been applied to its item. A call's are written anew, from what was judged. */
  keep(item: Item, event: JsonObject): void {
    if (item.kind === "call") return;
    item.events ??= [];
    item.events.push({ event, textEnd: item.kind === "text" ? item.start + item.text.length : 0 });
  }

  close(item: Item, value = item.value): void {
    Object.assign(item, { value, isDone: true });
    this.catchUp(item);
  }

  /** Reads text that came in no delta. */
  private catchUp(item: Item): void {
    if (item.kind !== "text" && item.kind !== "reasoning") return;
    const text = this.format.textOf(item.value);
    if (text.startsWith(item.text)) this.addText(item, text.slice(item.text.length));
  }
}

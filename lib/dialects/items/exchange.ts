import { stringifyExact } from "../../base/json/exact.ts";
import type { JsonObject } from "../../base/json/value.ts";
import type { Message, ToolCall, ToolResult } from "../../conversation/message.ts";
import { parseArguments } from "../../validator/arguments/parse.ts";
import type { Tool } from "../../validator/index.ts";
import type { Conclusion, Edits, Exchange, ExchangeOptions } from "../dialect.ts";
import type { Bytes } from "../event-stream.ts";
import { replayedName } from "../history.ts";
import type { Part } from "../streams.ts";
import type { ItemFormat } from "./format.ts";
import type { Item, ItemReply } from "./reply.ts";
import { ItemWriter } from "./writer.ts";

/** A rejected attempt as the upstream takes it back. `added` are those of its calls that the upstream did not send as such. */
export type Retried = { items: JsonObject[]; added: JsonObject[]; results: ToolResult[] };

/** An exchange in a dialect whose replies are lists of items. */
export abstract class ItemExchange implements Exchange {
  protected readonly writer: ItemWriter;

  constructor(
    protected readonly format: ItemFormat,
    protected readonly request: JsonObject,
    protected readonly setting: ExchangeOptions,
  ) {
    this.writer = new ItemWriter(format, setting.outlet, request.stream === true);
  }

  protected abstract editsAfter(attempts: Retried[]): Edits;

  edits(corrections: Message[], tools: readonly Tool[]): Edits {
    const attempts: Retried[] = [];
    for (const message of corrections) {
      const reply = this.writer.attempts[attempts.length];
      if (message.role === "tool") attempts.at(-1)?.results.push(message);
      if (message.role === "assistant" && reply) attempts.push(this.replay(reply, message.calls, tools));
    }
    return this.editsAfter(attempts);
  }

  read(body: Bytes): AsyncIterable<Part> {
    return this.writer.latest.read(body);
  }

  take(part: Part): void {
    if (part.type === "text-delta") this.writer.allow(part.delta);
    this.writer.advance();
  }

  restart(): void {
    this.writer.restart();
  }

  finish(conclusion: Conclusion): void {
    this.writer.finish(conclusion);
  }

  fail(error: JsonObject): void {
    this.writer.fail(error);
  }

  /** The model's own items, but for those that would need an answer which we cannot give. It may send those again. */
  private replay({ items }: ItemReply, calls: readonly ToolCall[], tools: readonly Tool[]): Retried {
    const { format } = this;
    const names = new Set(tools.map(({ name }) => name));
    const callItem = (call: ToolCall, own?: JsonObject): JsonObject => {
      const parsed = parseArguments(call.arguments, true);
      const item = format.callItem(
        { ...call, arguments: stringifyExact(parsed.ok ? parsed.value : {}) },
        own,
      );
      const { name: given } = item;
      if (typeof given !== "string" || names.has(given)) return item;
      const name = replayedName({ name: given }, true, names, this.setting.rules.names);
      return name === given ? item : { ...item, name };
    };

    const unplaced = new Map(calls.map((call) => [call.id, call]));
    const kept = new Map<Item, JsonObject>();
    let isIntact = true;
    for (const item of items) {
      const { kind, value } = item;
      const call = kind === "call" && unplaced.get(format.callIn(value).id);
      const isKept =
        kind === "reasoning"
          ? format.reasoningNeeds === "prefix" && isIntact && item.isDone
          : item.isDone && (kind === "hosted" || (kind === "text" && item.text.trim() !== ""));
      const replayed = call && unplaced.delete(call.id) ? callItem(call, value) : isKept && value;
      const sequel = format.reasoningNeeds === "sequel" && item.reasons[0]?.sequel;
      if (replayed && sequel === item) for (const reason of item.reasons) kept.set(reason, reason.value);
      const isDetached = sequel && sequel !== item && !kept.has(sequel);
      if (replayed) kept.set(item, (isDetached && format.detached?.(replayed)) || replayed);
      isIntact &&= kept.get(item) === value;
    }
    const added = [...unplaced.values()].map((call) => callItem(call));
    return { items: [...kept.values(), ...added], added, results: [] };
  }
}

import { stringifyExact } from "../../base/json/exact.ts";
import type { JsonObject } from "../../base/json/value.ts";
import type { ModelCall } from "../../events/model.ts";
import type { Conclusion, Outlet } from "../dialect.ts";
import type { ItemFormat } from "./format.ts";
import { type Item, ItemReply } from "./reply.ts";

/**
 * Makes one reply for the agent of the items of every attempt. A stream gets the upstream's own events, renumbered,
 * until the first call. That and all after it wait for the verdicts.
 */
export class ItemWriter {
  readonly attempts: ItemReply[] = [];
  /** The agent has got its reply, and no error. */
  isFinished = false;
  /** A stream keeps the id that it began with. */
  private opened: JsonObject | undefined;
  /** The items that the agent gets, each with its place and the length of its text that has gone out. */
  private readonly given = new Map<Item, { index: number; value?: JsonObject; sent?: number }>();
  private readonly streaming = new Set<Item>();
  private eventCount = 0;
  /** The first item of the latest attempt that is neither given nor passed over. */
  private next = 0;
  /** Text that differs from the model's, since a call was taken out of it. */
  private rewritten = "";
  /** So far the agent has exactly what the model wrote, in its first attempt. */
  private isIntact = true;

  constructor(
    private readonly format: ItemFormat,
    private readonly outlet: Outlet,
    private readonly isStream: boolean,
  ) {
    this.attempts.push(new ItemReply(format));
  }

  get latest(): ItemReply {
    return this.attempts.at(-1) as ItemReply;
  }

  get id(): unknown {
    return (this.opened ?? this.latest.envelope).id;
  }

  get output(): JsonObject[] {
    return [...this.given].map(([item, { value }]) => value ?? item.value);
  }

  /** Notes that the guard lets this much more of the text through. */
  allow(text: string): void {
    const reply = this.latest;
    if (this.rewritten === "" && reply.withheld.startsWith(text))
      reply.withheld = reply.withheld.slice(text.length);
    else this.rewritten += text;
  }

  /** Streams what is ready. */
  advance(): void {
    if (!this.isStream) return;
    for (const item of this.streaming) this.sendEvents(item);
    const { items } = this.latest;
    for (let item = items[this.next]; item; item = items[++this.next]) {
      if (item.kind === "call" || item.kind === "request" || !item.events) return;
      if (item.kind !== "text") {
        this.giveIfAllowed(item);
        continue;
      }
      const isWhole = (item.isDone || this.next < items.length - 1) && this.isAllowed(item);
      // Text that may all be a call must not leave a blank item behind, which Anthropic would not take back.
      if (isWhole || this.given.has(item) || /\S/.test(this.allowedOf(item))) this.give(item);
      if (!isWhole) return;
    }
  }

  restart(): void {
    this.settle();
    this.attempts.push(new ItemReply(this.format));
    [this.next, this.rewritten, this.isIntact] = [0, "", false];
  }

  finish(conclusion: Conclusion): void {
    this.settle(conclusion.calls);
    this.isFinished = true;
    const whole = this.format.whole({ ...this.latest.envelope, id: this.id }, this.output, conclusion);
    if (this.isStream) this.outlet.end(this.textOf(this.format.closing(whole)));
    else this.outlet.json(whole);
  }

  fail(error: JsonObject): void {
    this.outlet.end(this.textOf(this.format.failure({ ...this.latest.envelope, id: this.id }, error)));
  }

  private get allowed(): number {
    return this.latest.textLength - this.latest.withheld.length;
  }

  private allowedOf({ start, text }: Item): string {
    return text.slice(0, Math.max(0, this.allowed - start));
  }

  private isAllowed({ start, text }: Item): boolean {
    return start + text.length <= this.allowed;
  }

  /** Gives or drops what is left of the latest attempt. Only the last has `calls`, which may be from any. */
  private settle(calls?: readonly ModelCall[]): void {
    const due = calls?.map((call) => ({ call, item: this.itemOf(call) })) ?? [];
    const giveCalls = (count: number) => {
      for (const { call, item } of due.splice(0, count))
        this.give(item, this.format.callItem(call, item?.value));
    };
    const { items } = this.latest;
    for (const item of items) {
      if (item.kind === "text") this.settleText(item, calls !== undefined);
      else if (item.kind === "call") giveCalls(due.findIndex((each) => each.item === item) + 1);
      else if (item.kind !== "request" || calls) this.giveIfAllowed(item);
      this.isIntact &&= this.given.has(item);
    }
    const last = items.at(-1);
    if (calls && last?.kind === "reasoning" && this.format.reasoningNeeds === "sequel" && due.length === 0)
      this.give(last);
    if (this.rewritten.trim() && (calls || this.isStream))
      this.give(undefined, this.format.textItem(this.rewritten));
    giveCalls(due.length);
    // The upstream broke these off.
    for (const item of this.streaming) this.give(item, item.value);
  }

  /** A whole reply has only the text of its last attempt. */
  private settleText(item: Item, isLast: boolean): void {
    if (!isLast && !this.isStream) return;
    if (this.isAllowed(item)) this.give(item);
    else {
      const text = this.allowedOf(item) + this.rewritten;
      this.rewritten = "";
      if (text.trim() !== "" || this.given.has(item)) this.give(item, this.format.textItem(text, item.value));
    }
  }

  private itemOf({ id }: ModelCall): Item | undefined {
    for (const { items } of this.attempts) {
      const item = items.find(({ callId }) => callId === id);
      if (item) return item;
    }
    return undefined;
  }

  /** Reasoning that needs a sequel goes with that. */
  private giveIfAllowed(item: Item): void {
    if (item.kind !== "reasoning" || (this.format.reasoningNeeds === "prefix" && this.isIntact))
      this.give(item);
  }

  /** Gives the agent an item: the model's own, or `value` in its place or as one more. */
  private give(own: Item | undefined, changed?: JsonObject): void {
    const item = own ?? { kind: "text", value: {}, text: "", start: 0, reasons: [], isDone: true };
    const isNew = !this.given.has(item);
    const isDetached = isNew && !this.giveReasons(item);
    const value = isDetached ? this.format.detached?.(changed ?? item.value) : changed;
    const place = this.given.get(item) ?? { index: this.given.size };
    this.given.set(item, place);
    if (value) {
      place.value = value;
      this.isIntact &&= value === item.value;
    }
    if (!this.isStream) return;
    if (value || (isNew && !item.events)) {
      this.streaming.delete(item);
      this.send(this.format.eventsOf(value ?? item.value, place.sent), place.index);
    } else if (isNew || this.streaming.has(item)) this.sendEvents(item);
  }

  /** Gives the reasoning that must come before an item. That cannot be done if its own sequel is left out. */
  private giveReasons(item: Item): boolean {
    const sequel = item.reasons[0]?.sequel;
    if (this.format.reasoningNeeds !== "sequel" || item.kind === "reasoning" || !sequel) return true;
    if (sequel === item) for (const reason of item.reasons) this.give(reason);
    // The upstream knows its own tool's call by the id alone, so that keeps its place after the text.
    else if (item.kind === "hosted" && sequel.kind === "text") this.give(sequel);
    return sequel === item || this.given.has(sequel);
  }

  /** Passes on an item's own events, as far as their text is allowed. */
  private sendEvents(item: Item): void {
    const { events = [] } = item;
    const place = this.given.get(item);
    const held = events.findIndex(({ textEnd }) => textEnd > this.allowed);
    const ready = events.splice(0, held < 0 ? events.length : held);
    const last = ready.at(-1);
    if (place && last) {
      place.sent = Math.max(0, last.textEnd - item.start);
      this.send(
        ready.map(({ event }) => event),
        place.index,
      );
    }
    if (item.isDone && events.length === 0) this.streaming.delete(item);
    else this.streaming.add(item);
  }

  private send(events: JsonObject[], index: number): void {
    this.outlet.write(this.textOf(events.map((event) => ({ ...event, [this.format.indexKey]: index }))));
  }

  /** The first events of a stream come after its opening. */
  private textOf(events: JsonObject[]): string {
    const opening = this.opened ? [] : this.format.opening(this.latest.envelope);
    this.opened ??= this.latest.envelope;
    const sent = [...opening, ...events].map(
      (event) => this.format.numbered?.(event, this.eventCount++) ?? event,
    );
    return sent
      .map((event) => `event: ${String(event.type).split(/\s/)[0]}\ndata: ${stringifyExact(event)}\n\n`)
      .join("");
  }
}

import { addTo } from "../base/collections.ts";
import { callsOf, type Message, type ToolCall, type ToolResult } from "./message.ts";

/**
 * Finds the call that each result answers. Servers reuse ids or give none, so a result takes the first unanswered
 * call that fits it in the latest reply that has one. Without an id, a call fits by its name.
 */
export class Pairing {
  private readonly answered = new Set<ToolCall>();
  /** Stacks of calls. Those for results that no id pairs are filled when the first such result comes. */
  private readonly byId = new Map<string, ToolCall[]>();
  private readonly byName = new Map<string, ToolCall[]>();
  private readonly notByName: ToolCall[] = [];

  expect(calls: readonly ToolCall[]): void {
    for (const call of calls.toReversed()) {
      if (call.id) addTo(this.byId, call.id, call);
      this.notByName.push(call);
    }
  }

  callOf({ callId, name }: ToolResult): ToolCall | undefined {
    const exact = this.take(this.byId.get(callId));
    if (exact) return exact;
    for (const call of this.notByName.splice(0)) {
      for (const key of call.id ? ["any"] : ["any", "unnumbered"]) {
        addTo(this.byName, key, call);
        addTo(this.byName, `${key} ${call.name}`, call);
      }
    }
    const key = callId ? "unnumbered" : "any";
    return this.take(this.byName.get(name === undefined ? key : `${key} ${name}`));
  }

  private take(stack: ToolCall[] = []): ToolCall | undefined {
    let call = stack.pop();
    while (call && this.answered.has(call)) call = stack.pop();
    if (call) this.answered.add(call);
    return call;
  }
}

/** The result of each call that has one. */
export function resultsIn(messages: readonly Message[]): Map<ToolCall, ToolResult> {
  const pairing = new Pairing();
  const results = new Map<ToolCall, ToolResult>();
  for (const message of messages) {
    pairing.expect(callsOf(message));
    const call = message.role === "tool" && pairing.callOf(message);
    if (call) results.set(call, message);
  }
  return results;
}

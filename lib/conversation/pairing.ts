import { callsOf, type Message, type ToolCall, type ToolResult } from "./message.ts";

/**
 * Finds the call that each result answers. Servers reuse ids or give none, so a result takes the first unanswered
 * call that fits it in the latest reply that has one. Without an id, a call fits by its name.
 */
export class Pairing {
  private readonly answered = new Set<ToolCall>();
  /** Stacks of calls, by each key under which a result may ask for them. */
  private readonly waiting = new Map<string, ToolCall[]>();

  expect(calls: readonly ToolCall[]): void {
    for (const call of calls.toReversed()) {
      const exact = call.id ? [`id ${call.id}`] : [`unnumbered ${call.name}`, "unnumbered"];
      for (const key of [...exact, `any ${call.name}`, "any"]) {
        if (!this.waiting.get(key)?.push(call)) this.waiting.set(key, [call]);
      }
    }
  }

  callOf({ callId, name }: ToolResult): ToolCall | undefined {
    const named = name === undefined ? "" : ` ${name}`;
    return callId ? (this.take(`id ${callId}`) ?? this.take(`unnumbered${named}`)) : this.take(`any${named}`);
  }

  private take(key: string): ToolCall | undefined {
    const stack = this.waiting.get(key) ?? [];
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

import { Conversation } from "../../conversation/conversation.ts";
import { readMessages } from "../../conversation/follow.ts";
import { callsOf } from "../../conversation/message.ts";
import type { Call, Context, Validator, Verdict } from "../../validator/index.ts";
import type { Placed } from "./read-calls.ts";

export type Judged = { line: number; id?: string; call: Call; intent: string | null; verdict: Verdict };

/** Judges each call of a conversation under `earlier`, then under the messages before it, then under its own context. */
export function judgeCalls(validator: Validator, placed: readonly Placed[], earlier: Context): Judged[] {
  const { interpreter } = validator;
  const conversation = new Conversation(interpreter, [], earlier);

  function contextFor({ messages, ...own }: Context = {}): Context {
    const soFar = messages ? new Conversation(interpreter, readMessages(messages), earlier) : conversation;
    return { ...soFar.context(), ...own };
  }

  return placed.flatMap(({ message, line, context: own, given }) => {
    const judged = callsOf(message).map(({ id, name, arguments: text }, place, calls): Judged => {
      const call = given ?? { name, arguments: text };
      const context = { ...contextFor(own), alongside: calls.slice(0, place) };
      const { intent } = validator.explainIntent(context);
      return { line, id: id || undefined, call, intent, verdict: validator.check(call, context) };
    });
    conversation.add(message);
    return judged;
  });
}

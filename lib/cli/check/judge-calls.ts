import { Conversation } from "../../conversation/conversation.ts";
import { readMessages } from "../../conversation/follow.ts";
import { callsOf } from "../../conversation/message.ts";
import type { Call, Context, Validator, Verdict } from "../../validator/index.ts";
import type { PlacedMessage } from "./read-calls.ts";

export type CheckedCall = { line: number; id?: string; call: Call; intent: string | null; verdict: Verdict };

/** Judges each call under `earlier`, then under the messages before it in its conversation, then under its own context. */
export async function judgeCalls(
  validator: Validator,
  conversations: readonly (readonly PlacedMessage[])[],
  earlier: Context,
): Promise<CheckedCall[]> {
  const { interpreter } = validator;
  const judged: CheckedCall[] = [];
  for (const placed of conversations) {
    const conversation = new Conversation(interpreter, [], earlier);
    for (const { message, line, context: { messages, ...own } = {}, given } of placed) {
      const calls = callsOf(message);
      const soFar = messages ? new Conversation(interpreter, readMessages(messages), earlier) : conversation;
      if (calls.length > 0) await validator.prepare({ ...soFar.context(), ...own });
      for (const [place, { id, name, arguments: text }] of calls.entries()) {
        const call = given ?? { name, arguments: text };
        const context = { ...soFar.context(), ...own, alongside: calls.slice(0, place) };
        const { intent } = validator.explainIntent(context);
        judged.push({ line, id: id || undefined, call, intent, verdict: validator.check(call, context) });
      }
      conversation.add(message);
    }
  }
  return judged;
}

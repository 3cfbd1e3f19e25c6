import type { JsonObject } from "../base/json/value.ts";
import type { Conversation } from "../conversation/conversation.ts";
import type { EarlierCall } from "../conversation/earlier-call.ts";
import { callsOf, type ToolCall } from "../conversation/message.ts";
import type { LoggedMessage } from "../logs/log.ts";
import { beginLog } from "../logs/out-of-sight.ts";
import type { Sampled } from "./called-names.ts";
import { problemOf, type Rejection } from "./problem.ts";
import { type Result, UNKNOWN_MODEL } from "./vocabulary.ts";

/** A call that went through a run of Toolgate's own. One that was `stopped` is answered by Toolgate, not by a tool. */
export type Recorded = Pick<Judgement, "rejection" | "repair"> & {
  runId: string;
  callId: string;
  stopped?: boolean;
  ranRepaired?: boolean;
};

/** A conversation with what Toolgate knows of it, besides what its log says. */
export type KeptConversation = Sampled & {
  /** Its tools are the workspace's, whatever it calls. */
  isOwn?: boolean;
  /** For each call, in a conversation that is made of runs. One that no run holds has `null`. */
  recorded?: (Recorded | null)[];
};

export type Judgement = {
  rejection?: Rejection;
  /** What is repaired, if it is accepted. */
  repair?: string;
  /** Its log has no definitions, and the workspace's are another agent's. */
  unchecked: boolean;
};

/** A call of a conversation, with what became of it. */
export type LoggedCall = Judgement & {
  call: ToolCall;
  args: JsonObject;
  /** The name as it was called. */
  tool: string;
  model: string;
  at: number | null;
  /** The places among the messages of its reply, and of the user's message before that. */
  reply: number;
  turn: number;
  result: Result;
  answer: string | undefined;
  /** Its result is that of the repaired call, as in a run. A log has that of the call as it was sent. */
  ranRepaired?: boolean;
  /** The id of its problem, if it failed or is rejected. */
  problem: string | null;
  recovered: boolean;
  repeated: boolean;
};

export const describeRepairs = (repairs: readonly { message: string }[] = []): string | undefined =>
  repairs.map(({ message }) => message).join(" ") || undefined;

/**
 * Feeds a log's messages to an empty `Conversation`. `judgeReply` gives each call of a reply its judgement, before
 * that reply is added.
 */
export function followCalls<Found extends Judgement>(
  conversation: KeptConversation,
  soFar: Conversation,
  judgeReply: (reply: LoggedMessage, calls: ToolCall[]) => Found[],
): (LoggedCall & Found)[] {
  const { messages, model, at, recorded } = conversation;
  beginLog(soFar, conversation);
  const judged: { found: Found; call: ToolCall; reply: number; turn: number }[] = [];
  let turn = -1;
  for (const [reply, message] of messages.entries()) {
    if (message.role === "user") turn = reply;
    const calls = callsOf(message);
    if (calls.length > 0) {
      for (const [place, found] of judgeReply(message, calls).entries())
        judged.push({ found, call: calls[place] as ToolCall, reply, turn });
    }
    soFar.add(message);
  }

  const calls = judged.map(({ found, call, reply, turn }, place) => {
    const { args, answer: given } = soFar.calls[place] as EarlierCall;
    const answer = recorded?.[place]?.stopped ? undefined : given;
    const result: Result = answer ? (answer.isError ? "error" : "ok") : "none";
    return Object.assign(found, {
      call,
      args,
      tool: call.name,
      model: messages[reply]?.model ?? model ?? UNKNOWN_MODEL,
      at: messages[reply]?.at ?? at ?? null,
      reply,
      turn,
      result,
      answer: answer?.text,
      ranRepaired: recorded?.[place]?.ranRepaired,
      problem: problemOf(call.name, args, found.rejection, answer?.isError ? answer.text : undefined),
      recovered: false,
      repeated: false,
    });
  });
  if (calls.some(({ problem }) => problem)) noteRetries(calls);
  return calls;
}

/** Notes what the model did after each problem. Calls of the same reply are no answer to one another. */
function noteRetries(calls: readonly LoggedCall[]): void {
  const lastReplyWith = new Map<string, number>();
  const lastSuccessOf = new Map<string, number>();
  const sameCall = ({ turn, call }: LoggedCall) => `${turn} ${call.name} ${call.arguments}`;
  for (const each of calls) {
    lastReplyWith.set(sameCall(each), each.reply);
    if (!each.problem)
      lastSuccessOf.set(`${each.turn} ${each.tool}`, each.reply).set(`${each.turn}`, each.reply);
  }
  for (const each of calls) {
    if (!each.problem) continue;
    // After a wrong or forbidden tool, the way out is another one.
    const needsAnother = each.rejection?.gate === "name" || each.rejection?.gate === "intent";
    each.recovered =
      (lastSuccessOf.get(needsAnother ? `${each.turn}` : `${each.turn} ${each.tool}`) ?? -1) > each.reply;
    each.repeated = (lastReplyWith.get(sameCall(each)) ?? -1) > each.reply;
  }
}

import { isJsonObject } from "../base/json/value.ts";
import type { Conversation } from "../conversation/conversation.ts";
import type { Message } from "../conversation/message.ts";
import type { Redact } from "../dialects/failure.ts";
import type { Part } from "../dialects/streams.ts";
import type { Finish } from "../dialects/usage.ts";
import type { ModelCall } from "../events/model.ts";
import type { Ending } from "../events/schema.ts";
import type { Attempt, Step } from "../events/timeline.ts";
import type { ProxyMode } from "../events/vocabulary.ts";
import { type Read, readReply } from "../models/read-reply.ts";
import type { Context } from "../validator/index.ts";
import { type Approving, askApprovals, withApprovalWarning } from "./approval.ts";
import { endingAfter, failed, outOfRetries } from "./ending.ts";
import { forwarded, passes, standingIn, waitForPassed } from "./forward.ts";
import { messagesOfStep } from "./history.ts";
import { intentOf } from "./intent.ts";
import { blockEnds, withoutRetryThinking } from "./signed-blocks.ts";
import { replyEvents, startStep, verdictEvents } from "./step.ts";

/** What the guard needs from the wrapper or the proxy, each of which speaks its agent's own format. */
export type GuardHost = Approving & {
  mode: ProxyMode;
  conversation: Conversation;
  /** The agent forbade calls or asked for JSON, so markup in the text is only text. */
  wantsText: boolean;
  /** The model, as `originOf` names it. */
  origin: string;
  redact?: Redact;
  /** Sends the agent's request with these messages added to it. */
  ask(step: number, corrections: Message[]): AsyncIterable<Part>;
  /** Gets what the model says as it arrives, but for its calls. */
  emit(part: Part): void;
};

export type Guarded =
  /** `finish` is the last reply's, with the tokens of all. */
  | { ok: true; calls: ModelCall[]; finish: Finish }
  /** `cause` is what the model threw, if it did. */
  | { ok: false; ending: Ending; cause?: unknown };

const HUNG_UP: Ending = {
  status: "stopped",
  reason: "stopped",
  message: "The agent hung up before the reply was complete.",
};
const HELD = {
  text: "This call is valid, and has not run yet. Do not send it again: it will run after your next reply.",
  isError: false,
};

/**
 * Gets one reply for an agent that runs its own tools. In `enforce` mode a rejected call is answered and the
 * model is asked again, while the valid calls beside it are held. In `observe` mode verdicts have no effect.
 */
export async function guard(host: GuardHost): Promise<Guarded> {
  const { journal, signal, catalog, conversation } = host;
  const { validator, shown } = catalog.toolbox;
  let spent: Finish["usage"] | undefined;
  let hasHostedResult = false;
  // If this fails, each call is refused with the reason.
  await validator.prepare(conversation.context()).catch(() => {});
  journal.record(intentOf(validator, conversation.context()));

  for (;;) {
    const context = conversationAfterRetries(host).context();
    const reply = await takeStep(host, () => {
      hasHostedResult = true;
    });
    if (hasHostedResult)
      context.conversation.loseSight("the provider ran a tool of its own during this reply");
    const verdicts = verdictEvents(journal.timeline, validator, context);
    if (host.mode === "observe")
      journal.recordAll(verdicts.map((each) => withApprovalWarning(each, catalog)));
    else {
      journal.recordAll(verdicts);
      await askApprovals(host);
    }
    const { steps } = journal.timeline;
    // An observed reply has reached its agent already, who may well have left.
    const isAbandoned = signal.aborted && !(reply.ok && host.mode === "observe");
    const { ending, due = [] } = isAbandoned
      ? { ending: HUNG_UP }
      : (observedRefusal(host, reply) ?? conclusionOf(steps, host, context) ?? {});
    if (reply.ok) {
      spent = addUp(spent, reply.finish.usage);
      for (const end of blockEnds(reply, steps, ending !== undefined)) host.emit(end);
    }
    if (!ending) continue;

    journal.record({ type: "run-ended", ...ending });
    await journal.flush();
    if (!reply.ok || ending.reason === "model-error") return { ok: false, ending, cause: reply.cause };
    if (ending.status !== "completed") return { ok: false, ending };
    const calls = due.map((attempt) => withoutRetryThinking(forwarded(attempt, shown), attempt));
    const { finishReason, usage } = reply.finish;
    // A model that wrote its call as text says that it stopped.
    const unified = calls.length > 0 && finishReason.unified === "stop" ? "tool-calls" : finishReason.unified;
    return {
      ok: true,
      calls,
      finish: { ...reply.finish, finishReason: { ...finishReason, unified }, usage: spent ?? usage },
    };
  }
}

/** The agent's conversation, and then the attempts that it has not seen. A held call has no result yet. */
function conversationAfterRetries({ conversation, catalog, journal }: GuardHost): Conversation {
  const retries = journal.timeline.steps.flatMap((step) => messagesOfStep(step, catalog.toolbox.shown, HELD));
  const kept = retries.filter((message) => message.role !== "tool" || message.isError);
  return kept.length > 0 ? catalog.conversationOf([...conversation.messages, ...kept]) : conversation;
}

/** Asks the model, with the rejected replies so far and their answers, and records what it says. */
async function takeStep(host: GuardHost, onHostedResult: () => void): Promise<Read> {
  const { journal, origin, redact } = host;
  const { shown, offered: tools, validator } = host.catalog.toolbox;
  const corrections = journal.timeline.steps.flatMap((past) => messagesOfStep(past, shown, HELD));
  const messages = [...host.conversation.messages, ...corrections];
  const step = startStep(journal);
  const findsLeaks = validator.policy.extractCalls && !host.wantsText;
  const reply = await readReply(orError(host.ask(step, corrections)), {
    messages,
    tools: findsLeaks ? tools : [],
    offersTools: tools.length > 0,
    origin,
    redact,
    acceptsAnyEnd: true,
    pass(part) {
      const isDelta = part.type === "text-delta" || part.type === "reasoning-delta";
      if (isDelta && part.delta) journal.record({ type: part.type, step, text: part.delta });
      if (part.type === "tool-result") onHostedResult();
      host.emit(part);
    },
  });
  if (reply.ok) journal.recordAll(replyEvents(journal.timeline, reply));
  else if (!host.signal.aborted) journal.record({ type: "model-failed", step, error: reply.error });
  return reply;
}

async function* orError(parts: AsyncIterable<Part>): AsyncGenerator<Part> {
  try {
    yield* parts;
  } catch (error) {
    yield { type: "error", error };
  }
}

/** Why the agent gets its reply now, and with which calls, or `undefined` if the model is asked again. */
function conclusionOf(
  steps: readonly Step[],
  { mode, catalog }: GuardHost,
  context: Context,
): Conclusion | undefined {
  const { validator } = catalog.toolbox;
  const { maxRetries } = validator.policy;
  const latest = steps.at(-1)?.attempts ?? [];
  if (mode === "observe" && latest.length > 0) return forwarding(latest);

  // Here a refused approval costs a retry too, since no step lets the agent do anything else.
  const ending = endingAfter(steps, maxRetries) ?? outOfRetries(steps.length, maxRetries);
  if (ending?.reason === "aborted" || ending?.reason === "model-error") return { ending, due: [] };
  const standing = standingIn(steps);
  const refused = latest.filter((attempt) => !passes(attempt));
  if (standing.length === 0) return ending && { ending, due: [] };
  if (refused.length === 0 || waitForPassed(refused, standing, validator, context))
    return forwarding(standing);
  // The model may fail to mend one call. The valid ones are still the agent's.
  return ending && forwarding(standing, `${ending.message} The agent got only the valid calls.`);
}

type Conclusion = { ending: Ending; due: readonly Attempt[] };

function forwarding(due: readonly Attempt[], message?: string): Conclusion {
  const callIds = due.map(({ proposed }) => proposed.callId);
  return { ending: { status: "completed", reason: "forwarded", callIds, ...(message && { message }) }, due };
}

/** An observed agent gets the server's own objection to a call, and not the call. */
function observedRefusal({ mode }: GuardHost, reply: Read): Conclusion | undefined {
  const refused = mode === "observe" && reply.ok && reply.calls.find((call) => call.refused)?.refused;
  if (!refused) return undefined;
  return { ending: failed("model-error", `The model's server refused a call: ${refused}`), due: [] };
}

/** Adds two reports of tokens, number by number. */
function addUp<Value>(earlier: unknown, later: Value): Value {
  if (typeof earlier === "number" && typeof later === "number") return (earlier + later) as Value;
  if (!isJsonObject(earlier) || !isJsonObject(later)) return later ?? (earlier as Value);
  const sums = Object.entries(later).map(([key, value]) => [key, addUp(earlier[key], value)]);
  return { ...earlier, ...Object.fromEntries(sums) };
}

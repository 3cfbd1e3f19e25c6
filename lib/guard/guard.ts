import { isJsonObject } from "../base/json/value.ts";
import type { Redact } from "../dialects/failure.ts";
import type { Part } from "../dialects/streams.ts";
import type { ModelCall, Turn } from "../events/model.ts";
import type { Ending } from "../events/schema.ts";
import type { Attempt, Step } from "../events/timeline.ts";
import type { Context } from "../validator/index.ts";
import { type AgentConversation, contextIn, turnsIn } from "./conversation.ts";
import { endingAfter, outOfRetries } from "./ending.ts";
import { forwarded, passes, standingIn, waitForPassed } from "./forward.ts";
import { turnsOfStep } from "./history.ts";
import { intentOf } from "./intent.ts";
import { proposalsFor } from "./proposals.ts";
import { type Finish, type Read, readReply } from "./read-reply.ts";
import { isFatal, type Settling, settle } from "./settle.ts";

/** What the guard needs from the wrapper or the proxy, each of which speaks its agent's own format. */
export type GuardHost = Settling & {
  conversation: AgentConversation;
  /** The agent forbade calls or asked for JSON, so markup in the text is only text. */
  wantsText: boolean;
  /** The model, as `originOf` names it. */
  origin: string;
  redact?: Redact;
  /** Sends the agent's request with these turns added to it. */
  ask(step: number, corrections: Turn[]): AsyncIterable<Part>;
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
  text: "This call is valid, and has not run yet. Do not send it again: it runs with the calls of your next reply. If that has no call, it is dropped.",
  isError: false,
};

/**
 * Gets one reply for an agent that runs its own tools. In `enforce` mode a rejected call is answered and the
 * model is asked again, while the valid calls beside it are held. In `observe` mode verdicts have no effect.
 */
export async function guard(host: GuardHost): Promise<Guarded> {
  const { journal, signal, catalog, conversation } = host;
  const { validator, shown } = catalog.toolbox;
  const context = contextIn(conversation, catalog);
  const history = turnsIn(conversation);
  let spent: Finish["usage"] | undefined;
  journal.record(intentOf(validator, context.objective, context.previousIntent));

  for (;;) {
    const reply = await propose(host, history);
    if (reply.ok) await settle(host, context);
    const { steps } = journal.timeline;
    // An observed reply has reached its agent already, who may well have left.
    const isAbandoned = signal.aborted && !(reply.ok && host.mode === "observe");
    const due = dueCalls(steps, host, context);
    const ending = isAbandoned ? HUNG_UP : endingOf(steps, due, validator.policy.maxRetries);
    if (reply.ok) {
      spent = addUp(spent, reply.finish.usage);
      // A provider refuses its signed reasoning when it comes back without the calls that it led to.
      const isKept = ending !== undefined || steps.at(-1)?.attempts.some(passes);
      for (const end of reply.ends) host.emit(isKept ? end : { ...end, providerMetadata: {} });
    }
    if (!ending) continue;

    journal.record({ type: "run-ended", ...ending });
    await journal.flush();
    if (!reply.ok) return { ok: false, ending, cause: reply.cause };
    if (ending.status !== "completed") return { ok: false, ending };
    const calls = due.map((attempt) => forwarded(attempt, shown));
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

async function propose(host: GuardHost, history: Turn[]): Promise<Read> {
  const { journal, origin, redact } = host;
  const { shown, offered, validator } = host.catalog.toolbox;
  const corrections = journal.timeline.steps.flatMap((past) => turnsOfStep(past, shown, HELD));
  const step = journal.timeline.steps.length + 1;
  journal.record({ type: "step-started", step });
  const reply = await readReply(host.ask(step, corrections), {
    system: host.conversation.system,
    turns: [...history, ...corrections],
    tools: validator.policy.extractCalls && !host.wantsText ? offered : [],
    origin,
    redact,
    pass(part) {
      const isDelta = part.type === "text-delta" || part.type === "reasoning-delta";
      if (isDelta && part.delta) journal.record({ type: part.type, step, text: part.delta });
      host.emit(part);
    },
  });
  if (reply.ok) {
    const { text, reasoning, finishReason, usage, calls } = reply;
    journal.record({ type: "step-finished", step, text, reasoning, finishReason, usage });
    for (const proposal of proposalsFor(journal.timeline, calls)) journal.record(proposal);
  } else if (!host.signal.aborted) journal.record({ type: "model-failed", step, error: reply.error });
  return reply;
}

/** The calls that the agent gets now. There are none while the model has one to correct, or once it makes no more. */
function dueCalls(steps: readonly Step[], { mode, catalog }: GuardHost, context: Context): Attempt[] {
  const latest = steps.at(-1)?.attempts ?? [];
  if (mode === "observe" || latest.length === 0) return latest;
  const standing = standingIn(steps);
  const refused = latest.filter((attempt) => !passes(attempt));
  const isSettled =
    refused.length === 0 || waitForPassed(refused, standing, catalog.toolbox.validator, context);
  return isSettled && !latest.some(isFatal) ? standing : [];
}

/** Why the agent gets its reply now, or `undefined` if the model is asked again. */
function endingOf(steps: readonly Step[], due: readonly Attempt[], maxRetries: number): Ending | undefined {
  if (due.length > 0)
    return { status: "completed", reason: "forwarded", callIds: due.map(({ proposed }) => proposed.callId) };
  // Here a refused approval costs a retry too, since no step lets the agent do anything else.
  return endingAfter(steps, maxRetries) ?? outOfRetries(steps.length, maxRetries);
}

/** Adds two reports of tokens, number by number. */
function addUp<Value>(earlier: unknown, later: Value): Value {
  if (typeof earlier === "number" && typeof later === "number") return (earlier + later) as Value;
  if (!isJsonObject(earlier) || !isJsonObject(later)) return later ?? (earlier as Value);
  const sums = Object.entries(later).map(([key, value]) => [key, addUp(earlier[key], value)]);
  return { ...earlier, ...Object.fromEntries(sums) };
}

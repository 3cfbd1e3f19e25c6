import { acceptanceOf, rejectionOf } from "../../events/attempts.ts";
import type { ModelCall, Turn } from "../../events/model.ts";
import type { Ending } from "../../events/schema.ts";
import type { Attempt, Step } from "../../events/timeline.ts";
import type { ProxyMode } from "../../events/vocabulary.ts";
import type { Redact } from "../../models/failure.ts";
import type { Part } from "../../models/streams.ts";
import type { Accepted, Context } from "../../validator/index.ts";
import { isJsonObject } from "../../validator/json/value.ts";
import { denialOf } from "../answers.ts";
import { intentOf } from "../classify.ts";
import { endingAfter, outOfRetries } from "../ending.ts";
import { turnsOfStep } from "../history.ts";
import type { Journal } from "../journal.ts";
import { verdictOn } from "../judge.ts";
import { proposalsFor } from "../proposals.ts";
import type { AgentCatalog } from "./catalog.ts";
import { type AgentConversation, contextIn, turnsIn } from "./conversation.ts";
import { forwarded, passedIn, passes, repeats, waitForPassed } from "./forward.ts";
import { type Finish, type Read, readReply } from "./read-reply.ts";

/** What the guard needs from the wrapper or the proxy, each of which speaks its agent's own format. */
export type GuardHost = {
  mode: ProxyMode;
  catalog: AgentCatalog;
  conversation: AgentConversation;
  journal: Journal;
  /** Aborts when the agent no longer waits for the reply. */
  signal: AbortSignal;
  /** The model, as `originOf` names it. */
  origin: string;
  redact?: Redact;
  /** Sends the agent's request with these turns added to it. */
  ask(step: number, corrections: Turn[]): AsyncIterable<Part>;
  /** Gets what the model says as it arrives, but for its calls. */
  emit(part: Part): void;
  /** Without it, a call that needs approval is refused. */
  approve?(call: Accepted["call"]): boolean | PromiseLike<boolean>;
};

export type Guarded =
  /** `finish` is the last reply's, with the tokens of all. */
  | { ok: true; calls: ModelCall[]; finish: Finish }
  /** `cause` is what the model threw, if it did. */
  | { ok: false; ending: Ending; cause?: unknown };

const FORWARDED: Ending = { status: "completed", reason: "forwarded" };
const HUNG_UP: Ending = {
  status: "stopped",
  reason: "stopped",
  message: "The agent hung up before the reply was complete.",
};
const HELD = {
  text: "This call is valid. It will run once the other calls are settled, and its result comes later. Do not send it again.",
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
    const due = signal.aborted && !reply.ok ? undefined : endingOf(steps, host, context);
    const ending = due ?? (signal.aborted ? HUNG_UP : undefined);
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
    const calls = passedIn(steps).map((attempt) => forwarded(attempt, shown));
    const { finishReason, usage } = reply.finish;
    // A model that wrote its call as text, or had nothing to add to the held ones, says that it stopped.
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
  const { shown, offered } = host.catalog.toolbox;
  const corrections = journal.timeline.steps.flatMap((past) => turnsOfStep(past, shown, HELD));
  const step = journal.timeline.steps.length + 1;
  journal.record({ type: "step-started", step });
  const reply = await readReply(host.ask(step, corrections), {
    turns: [...history, ...corrections],
    tools: offered,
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

async function settle(host: GuardHost, context: Context): Promise<void> {
  const { journal, mode } = host;
  const { validator, byName } = host.catalog.toolbox;
  const attempts = (): Attempt[] => journal.timeline.steps.at(-1)?.attempts ?? [];
  for (const { proposed } of attempts()) journal.record(verdictOn(validator, proposed, context));
  if (mode === "observe" || attempts().some(isFatal)) return;

  for (const attempt of attempts()) {
    const call = acceptanceOf(attempt)?.call;
    if (!call || !byName.get(call.name)?.needsApproval) continue;
    if (!repeats(attempt, journal.timeline.steps.slice(0, -1)))
      await seekApproval(host, attempt.proposed.callId, call);
  }
}

async function seekApproval(
  { journal, catalog, approve }: GuardHost,
  callId: string,
  call: Accepted["call"],
): Promise<void> {
  const about = { callId, approvalId: crypto.randomUUID() };
  const name = catalog.toolbox.shown(call.name);
  journal.record({ type: "approval-requested", ...about, ...call });
  if (approve && (await approve({ ...call, name })) === true) {
    journal.record({ type: "approval-granted", ...about });
    return;
  }
  const feedback = approve
    ? denialOf(catalog.toolbox, call.name)
    : `The call to '${name}' needs a person's approval, and nobody can be asked here, so it was not run. Do not repeat it; tell the user.`;
  journal.record({ type: "approval-denied", ...about, feedback });
}

const isFatal = (attempt: Attempt): boolean => rejectionOf(attempt)?.retryable === false;

/** Why the agent gets its reply now, or `undefined` if the model is asked again. */
function endingOf(
  steps: readonly Step[],
  { mode, catalog }: GuardHost,
  context: Context,
): Ending | undefined {
  const { validator } = catalog.toolbox;
  const { maxRetries } = validator.policy;
  const last = steps.at(-1);
  if (last?.end?.type === "step-finished" && !(mode === "enforce" && last.attempts.some(isFatal))) {
    const passed = mode === "observe" ? last.attempts : passedIn(steps);
    const refused = mode === "observe" ? [] : last.attempts.filter((attempt) => !passes(attempt));
    if (passed.length > 0 && (refused.length === 0 || waitForPassed(refused, passed, validator, context)))
      return FORWARDED;
  }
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

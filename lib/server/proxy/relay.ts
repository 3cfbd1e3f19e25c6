import { PassThrough } from "node:stream";
import { stringifyExact } from "../../base/json/exact.ts";
import type { JsonObject } from "../../base/json/value.ts";
import type { Message } from "../../conversation/message.ts";
import type { AgentRequest, Asked, Dialect } from "../../dialects/dialect.ts";
import type { Bytes } from "../../dialects/event-stream.ts";
import { redactor } from "../../dialects/failure.ts";
import type { Part } from "../../dialects/streams.ts";
import { type Timeline, timelineOf } from "../../events/timeline.ts";
import { explainEnding } from "../../guard/explain.ts";
import { type Guarded, guard } from "../../guard/guard.ts";
import { Journal } from "../../guard/journal.ts";
import { withoutCredentials } from "../../store/credentials.ts";
import { memoKey, proxiedText, requestKey } from "../../store/requests.ts";
import { ApiError, INTERNAL_ERROR } from "../errors.ts";
import { BROKEN } from "../runs/keeper.ts";
import type { Services } from "../services.ts";
import type { AgentBody } from "./agent-body.ts";
import type { AgentReply } from "./agent-reply.ts";
import { beginRecording } from "./begin-recording.ts";
import type { ProxiedCatalog } from "./catalogs.ts";
import { ReplyHold } from "./hold.ts";
import type { Recalled } from "./recall.ts";
import type { ProxySetup } from "./setups.ts";
import { simulateReply } from "./simulated.ts";
import type { UpstreamReply } from "./transport.ts";
import type { Connection } from "./upstream.ts";

/** One request of an agent's, ready to be relayed. */
export type Understood = {
  setup: ProxySetup;
  dialect: Dialect;
  raw: AgentBody;
  text: string;
  body: AgentRequest;
  /** Its messages, after the `recalled` ones. */
  history: JsonObject[];
  recalled: Recalled | undefined;
  asked: Asked;
  catalog: ProxiedCatalog;
};

const RUN_HEADER = "X-Toolgate-Run";
const STOPPED = new ApiError("run-stopped", "This request's run was stopped.");
/** While calls or reasoning are held back, a stream is silent for no longer than this. */
const SILENCE_MS = 30_000;

/** Asks the upstream under the guard. The agent gets the upstream's own bytes, or in enforce mode the guarded reply. */
export async function relay(
  services: Services,
  { setup, dialect, raw, text, body, history, recalled, asked, catalog }: Understood,
  connection: Connection,
  reply: AgentReply,
): Promise<void> {
  const { mode, approvalWaitSeconds } = setup.proxy;
  const { model, url, rules } = connection;
  const { toolbox } = catalog;
  const { signal } = reply.hangUp;
  const isObserved = mode === "observe";
  const exchange = dialect.exchange(body, { history, rules, outlet: reply, memo: recalled?.memo });
  const redact = (said: string) =>
    recorded.secrets.reduce((rest, secret) => redactor(secret)(rest), connection.redact(said));

  function dispatch(corrections: Message[]) {
    // An observed request is changed only if it continues a reply that was enforced.
    const edits = isObserved && !recalled?.memo?.mend ? {} : exchange.edits(corrections, toolbox.offered);
    const outgoing = raw.outgoing({
      messages: edits.messages,
      set: { ...edits.set, ...connection.modelEdit },
    });
    return { content: outgoing.content, answer: connection.send?.(outgoing, signal, redact) };
  }

  // The request is written in the next tick. All that follows is done while the model works.
  const first = dispatch([]);
  first.answer?.catch(() => {});
  await new Promise((resolve) => process.nextTick(resolve));

  const recorded = withoutCredentials(text);
  const conversation = catalog.conversationOf(asked.messages);
  const recording = beginRecording(services.recorder, {
    setup,
    model,
    catalog,
    conversation,
    size: text.length,
  });
  if (services.recorder.find(recording.run.id)) reply.response.setHeader(RUN_HEADER, recording.run.id);
  const stopped = recording.stopper.signal;
  stopped.addEventListener("abort", () => reply.hangUp.abort());
  const journal = new Journal(timelineOf(recording.run.events), async (events) => {
    stopped.throwIfAborted();
    recording.add(events);
  });
  const refuse = (cause: unknown) =>
    reply.refuse(stopped.aborted ? STOPPED : cause, redact, (error) => isObserved || exchange.fail(error));
  const waitMs = approvalWaitSeconds * 1000;
  const keepAlive = () => body.stream && reply.keepAlive();
  const hold =
    waitMs > 0
      ? new ReplyHold(services, { recording, journal, toolbox, signal, waitMs, keepAlive })
      : undefined;

  /** Gives the reply for the guard to read. */
  async function send(step: number, corrections: Message[]): Promise<Bytes> {
    // A run that has been stopped asks no more.
    await journal.flush();
    const sent = step === 1 ? first : dispatch(corrections);
    const shown =
      sent.content === raw.content ? recorded : withoutCredentials(new TextDecoder().decode(sent.content));
    const kept = {
      path: dialect.path,
      url,
      ownMessages: history.length,
      corrections,
      recalled: recalled && { input: history },
    };
    recording.keep(requestKey(step), proxiedText(kept, shown.text));
    const answer = await (sent.answer ??
      simulateReply(dialect, body, {
        messages: [...conversation.messages, ...corrections],
        tools: toolbox.offered,
        history,
        signal,
      }));
    if (isObserved) return passedOn(answer, reply);
    reply.adopt(answer);
    return answer.body;
  }

  // The guard waits for the embedder before it asks, and an agent that is only observed must not wait with it.
  const early = isObserved && toolbox.validator.policy.intentMatcher === "meaning" ? send(1, []) : undefined;
  early?.catch(refuse);

  async function* ask(step: number, corrections: Message[]): AsyncGenerator<Part> {
    if (step > 1) exchange.restart();
    yield* exchange.read(await (early ?? send(step, corrections)));
  }

  function emit(part: Part): void {
    if (isObserved) return;
    exchange.take(part);
    if (body.stream) reply.keepAlive(SILENCE_MS);
  }

  try {
    const { wantsText } = asked;
    const guarded = await guard({
      mode,
      catalog,
      conversation,
      journal,
      signal,
      hold,
      wantsText,
      origin: "proxy",
      redact,
      ask,
      emit,
    });
    if (!guarded.ok) refuse(causeOf(guarded, journal.timeline));
    else if (!isObserved) {
      const { finishReason, usage } = guarded.finish;
      exchange.finish({ calls: guarded.calls, finishReason: finishReason.raw, usage: usage.raw });
    }
    const remembered = exchange.remember?.(isObserved);
    if (remembered) recording.keep(memoKey(remembered.id), stringifyExact(remembered.memo));
  } catch (error) {
    if (!stopped.aborted) console.error("A proxied request failed:", error);
    recording.add([{ type: "run-ended", ...BROKEN, at: Date.now() }]);
    refuse(INTERNAL_ERROR);
  }
}

/** Gives the agent all of the reply, however much of the copy is read. */
function passedOn(answer: UpstreamReply, reply: AgentReply): Bytes {
  const copy = new PassThrough({ objectMode: true });
  let failure: unknown;
  reply
    .passOn(answer, (chunk) => copy.write(chunk))
    .catch((error) => (failure = error))
    .then(() => copy.end());
  return (async function* () {
    yield* copy;
    if (failure) throw failure;
  })();
}

function causeOf({ ending, cause }: Extract<Guarded, { ok: false }>, timeline: Timeline): unknown {
  if (ending.reason === "stopped") return STOPPED;
  if (ending.reason !== "model-error") return new ApiError("call-rejected", explainEnding(ending, timeline));
  return cause ?? new ApiError("upstream-error", explainEnding(ending, timeline));
}

import type { AgentCatalog } from "../../agent/catalog.ts";
import { isJsonObject, listOr } from "../../base/json/value.ts";
import type { Conversation } from "../../conversation/conversation.ts";
import type { Message } from "../../conversation/message.ts";
import { CompletionWriter } from "../../dialects/chat/completion.ts";
import { chatParts } from "../../dialects/chat/parts.ts";
import { acceptedTools, messagesOf, wantsText } from "../../dialects/chat/request.ts";
import type { CompletionRequest } from "../../dialects/chat/schema.ts";
import type { Redact } from "../../dialects/failure.ts";
import type { Part } from "../../dialects/streams.ts";
import { type Timeline, timelineOf } from "../../events/timeline.ts";
import type { ProxyMode } from "../../events/vocabulary.ts";
import { explainEnding } from "../../guard/explain.ts";
import { type Guarded, guard } from "../../guard/guard.ts";
import { Journal } from "../../guard/journal.ts";
import { proxiedText, requestKey } from "../../store/requests.ts";
import { ApiError, INTERNAL_ERROR } from "../errors.ts";
import { BROKEN } from "../runs/keeper.ts";
import type { Services } from "../services.ts";
import type { AgentBody } from "./agent-body.ts";
import { ReplyHold } from "./hold.ts";
import type { Recording } from "./recorder.ts";
import { accepted, badGateway, relayed, replyTo } from "./replies.ts";
import { simulateCompletion } from "./simulated.ts";
import type { Connection } from "./upstream.ts";

/** One request of an agent's, ready to be relayed. */
export type AgentRequest = {
  mode: ProxyMode;
  approvalWaitSeconds: number;
  raw: AgentBody;
  body: CompletionRequest;
  connection: Connection;
  catalog: AgentCatalog;
  conversation: Conversation;
  /** Aborts when the agent hangs up. */
  signal: AbortSignal;
};

/** Gives the agent its response. Only the first counts. */
type Respond = (response: Response) => void;

const STOPPED = new ApiError("run-stopped", "This request's run was stopped.");

/** Asks the upstream under the guard. The agent gets the upstream's own bytes, or in enforce mode the guarded reply. */
export async function relay(
  services: Services,
  incoming: AgentRequest,
  recording: Recording,
  respond: Respond,
): Promise<void> {
  const { mode, raw, body, connection, catalog, conversation } = incoming;
  const { redact, url, post, rules } = connection;
  const stopped = recording.stopper.signal;
  const journal = new Journal(timelineOf(recording.run.events), async (events) => {
    stopped.throwIfAborted();
    recording.add(events);
  });
  const { offered: tools } = catalog.toolbox;
  const hangUp = new AbortController();
  const signal = AbortSignal.any([stopped, incoming.signal, hangUp.signal]);
  const writer = new CompletionWriter(body, respond, () => hangUp.abort());
  const waitMs = incoming.approvalWaitSeconds * 1000;
  const held = { recording, journal, toolbox: catalog.toolbox, signal, waitMs };
  const hold =
    waitMs > 0 ? new ReplyHold(services, { ...held, keepAlive: () => writer.keepAlive() }) : undefined;

  const otherTools = mode === "enforce" ? acceptedTools(body, rules) : undefined;

  /** Gives the reply for the guard to read. */
  async function send(step: number, corrections: Message[]): Promise<Response> {
    const added = messagesOf(corrections, tools, rules);
    const outgoing = raw.outgoing({ model: connection.modelId, tools: otherTools, messages: added });
    const kept = { url, ownMessages: body.messages.length, corrections };
    recording.keep(requestKey(step), proxiedText(kept, new TextDecoder().decode(outgoing.content)));
    await journal.flush();
    const reply = post
      ? post(outgoing, signal)
      : simulateCompletion(body, signal, [...conversation.messages, ...corrections], tools);
    const response = await accepted(await reply, redact);
    return mode === "observe" ? passOn(response, respond, hangUp) : response;
  }

  // The guard waits for the embedder before it asks, and an agent that is only observed must not wait with it.
  const isEarly = mode === "observe" && catalog.toolbox.validator.policy.intentMatcher === "meaning";
  const early = isEarly ? send(1, []) : undefined;
  early?.catch((error) => respond(stopped.aborted ? STOPPED.toResponse() : replyTo(error, redact)));

  async function* ask(step: number, corrections: Message[]): AsyncGenerator<Part> {
    if (step > 1) writer.restart();
    yield* chatParts(await (early ?? send(step, corrections)));
  }

  function emit(part: Part): void {
    if (mode === "observe") return;
    if (part.type === "raw" && isJsonObject(part.rawValue)) writer.copy(part.rawValue);
    if (part.type === "text-delta") writer.say(part.delta);
    if (part.type === "reasoning-end")
      writer.addReasoningDetails(listOr(part.providerMetadata?.compatible?.reasoning_details));
  }

  try {
    const guarded = await guard({
      mode,
      catalog,
      conversation,
      journal,
      signal,
      hold,
      wantsText: wantsText(body),
      origin: "proxy",
      redact,
      ask,
      emit,
    });
    if (!guarded.ok)
      await writer.fail(failureOf(guarded, journal.timeline, redact), guarded.ending.message ?? "");
    else if (mode === "enforce") {
      const { finishReason, usage } = guarded.finish;
      writer.finish({ calls: guarded.calls, finishReason: finishReason.raw, usage: usage.raw, rules });
    }
  } catch (error) {
    const told = stopped.aborted ? STOPPED : INTERNAL_ERROR;
    if (!stopped.aborted) console.error("A proxied request failed:", error);
    recording.add([{ type: "run-ended", ...BROKEN, at: Date.now() }]);
    await writer.fail(told.toResponse(), told.message);
  }
}

/** Gives the agent the reply as it arrives, and returns a copy to read. */
function passOn(response: Response, respond: Respond, hangUp: AbortController): Response {
  const [theirs, ours = null] = response.body?.tee() ?? [];
  const reader = theirs?.getReader();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const read = await reader?.read();
      if (read?.value) controller.enqueue(read.value);
      else controller.close();
    },
    cancel: () => hangUp.abort(),
  });
  respond(relayed(response, theirs ? body : null));
  return new Response(ours);
}

function failureOf(
  { ending, cause }: Extract<Guarded, { ok: false }>,
  timeline: Timeline,
  redact: Redact,
): Response {
  if (ending.reason === "stopped") return STOPPED.toResponse();
  if (ending.reason !== "model-error")
    return new ApiError("call-rejected", explainEnding(ending, timeline)).toResponse();
  return cause === undefined ? badGateway(explainEnding(ending, timeline)) : replyTo(cause, redact);
}

import { setImmediate } from "node:timers/promises";
import { isJsonObject } from "../../base/json/value.ts";
import type { Conversation } from "../../conversation/conversation.ts";
import type { Message } from "../../conversation/message.ts";
import { systemIn } from "../../conversation/message.ts";
import { CompletionWriter } from "../../dialects/chat/completion.ts";
import { chatParts } from "../../dialects/chat/parts.ts";
import { messagesOf, wantsText } from "../../dialects/chat/request.ts";
import type { CompletionRequest } from "../../dialects/chat/schema.ts";
import type { Redact } from "../../dialects/failure.ts";
import type { Part } from "../../dialects/streams.ts";
import type { ModelRequest } from "../../events/model.ts";
import type { Timeline } from "../../events/timeline.ts";
import type { ProxyMode } from "../../events/vocabulary.ts";
import type { AgentCatalog } from "../../guard/catalog.ts";
import { explainEnding } from "../../guard/explain.ts";
import { type Guarded, guard } from "../../guard/guard.ts";
import type { Journal } from "../../guard/journal.ts";
import { promptFor } from "../../models/prompt.ts";
import { ApiError, INTERNAL_ERROR } from "../errors.ts";
import { accepted, badGateway, relayed, replyTo } from "./replies.ts";
import type { Connection } from "./upstream.ts";

/** One request of an agent's, ready to be relayed. */
export type AgentRequest = {
  mode: ProxyMode;
  body: CompletionRequest;
  connection: Connection;
  catalog: AgentCatalog;
  conversation: Conversation;
};

type Line = {
  request: Request;
  /** Gives the agent its response. Only the first counts. */
  respond(response: Response): void;
  /** Aborts when the run is stopped. */
  stopped: AbortSignal;
  journal: Journal;
  keep(step: number, sent: ModelRequest): Promise<void>;
};

const STOPPED = new ApiError("run-stopped", "This request's run was stopped.");

/** Asks the upstream under the guard. The agent gets the upstream's own bytes, or in enforce mode the guarded reply. */
export async function relay(incoming: AgentRequest, line: Line): Promise<void> {
  const { mode, body, connection, catalog, conversation } = incoming;
  const { journal, respond, stopped } = line;
  const { redact, url } = connection;
  const { offered: tools } = catalog.toolbox;
  const hangUp = new AbortController();
  const signal = AbortSignal.any([stopped, line.request.signal, hangUp.signal]);
  const writer = new CompletionWriter(body, respond, () => hangUp.abort());

  const signed: unknown[] = [];

  async function* ask(step: number, corrections: Message[]): AsyncGenerator<Part> {
    if (step > 1) signed.push(writer.restart().reasoning_details);
    const added = messagesOf(corrections, tools, connection.rules, signed);
    const sent = { ...body, messages: [...body.messages, ...added] };
    const messages = [...conversation.messages, ...corrections];
    const asked = { system: systemIn(messages), messages, tools };
    const [response] = await Promise.all([
      connection.complete(sent, signal, asked).then((reply) => accepted(reply, redact)),
      // SQLite writes without yielding, so the request leaves first and is stored while the model works.
      setImmediate().then(() =>
        line.keep(step, { ...promptFor(asked), ...(url && { http: { url, body: sent } }) }),
      ),
    ]);
    yield* chatParts(mode === "observe" ? passOn(response, respond, hangUp) : response);
  }

  function emit(part: Part): void {
    if (mode === "observe") return;
    if (part.type === "raw" && isJsonObject(part.rawValue)) writer.copy(part.rawValue);
    if (part.type === "text-delta") writer.say(part.delta);
  }

  try {
    const guarded = await guard({
      mode,
      catalog,
      conversation,
      journal,
      signal,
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
      writer.finish({ calls: guarded.calls, finishReason: finishReason.raw, usage: usage.raw });
    }
  } catch (error) {
    const told = stopped.aborted ? STOPPED : INTERNAL_ERROR;
    await writer.fail(told.toResponse(), told.message);
    throw error;
  }
}

/** Gives the agent the reply as it arrives, and returns a copy to read. */
function passOn(response: Response, respond: Line["respond"], hangUp: AbortController): Response {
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

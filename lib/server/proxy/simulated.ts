import { stringifyExact } from "../../base/json/exact.ts";
import type { JsonObject } from "../../base/json/value.ts";
import { type Message, systemIn } from "../../conversation/message.ts";
import type { Dialect, Outlet } from "../../dialects/dialect.ts";
import { EVENT_STREAM_HEADERS } from "../../dialects/event-stream.ts";
import { ModelFailure } from "../../dialects/failure.ts";
import { askModel } from "../../models/step.ts";
import { simulatedModel } from "../../simulation/model.ts";
import type { Tool } from "../../validator/index.ts";
import type { UpstreamReply } from "./transport.ts";

export const SIMULATED = "simulated";

export const SIMULATED_MODELS = {
  object: "list",
  data: [{ id: SIMULATED, object: "model", created: 0, owned_by: "toolgate" }],
};

type Question = { messages: Message[]; tools: Tool[]; history: JsonObject[]; signal: AbortSignal };

/** The simulated model as a server of this dialect, so that the proxy can be tried with no key. */
export async function simulateReply(
  dialect: Dialect,
  request: JsonObject,
  { history, ...question }: Question,
): Promise<UpstreamReply> {
  const model = { languageModel: simulatedModel({ paceMs: 0 }) };
  const reply = await askModel({ ...question, model, system: systemIn(question.messages) });
  if (!reply.ok) throw new ModelFailure(reply);

  const body: Buffer[] = [];
  const write = (text: string) => void body.push(Buffer.from(text));
  const outlet: Outlet = { write, end: write, json: (whole) => write(stringifyExact(whole)) };
  const exchange = dialect.exchange(request, { history, rules: {}, outlet });
  const said = Buffer.from(stringifyExact(dialect.replyWith(reply.text, SIMULATED)));
  for await (const part of exchange.read([said])) exchange.take(part);
  exchange.finish({ calls: reply.calls, finishReason: "stop", usage: undefined });
  return {
    status: 200,
    headers: request.stream ? EVENT_STREAM_HEADERS : { "content-type": "application/json" },
    body,
  };
}

import type { JsonObject } from "../../base/json/value.ts";
import { firstPayload } from "../../dialects/event-stream.ts";
import { ApiError } from "../errors.ts";
import type { AgentBody } from "./agent-body.ts";
import type { AgentReply } from "./agent-reply.ts";
import { SIMULATED_MODELS } from "./simulated.ts";
import type { Connection, Incoming } from "./upstream.ts";

/** These are about the model that will answer, so the upstream's `id` applies. To embeddings it does not. */
const ABOUT_MODEL = /^\/(?:messages\/count_tokens|responses\/(?:input_tokens|compact))$/;

/** Gives the agent the upstream's reply, which is neither read nor recorded. */
export async function passThrough(
  { send, modelEdit, redact }: Connection,
  { path }: Incoming,
  raw: AgentBody,
  reply: AgentReply,
  editsModel = ABOUT_MODEL.test(path),
): Promise<void> {
  if (!send) {
    if (path === "/models") return reply.json(SIMULATED_MODELS);
    throw new ApiError(
      "not-found",
      `The simulated model does not serve ${path.slice(0, 100)}. Choose a real upstream.`,
    );
  }
  try {
    await reply.passOn(await send(raw.outgoing(editsModel ? { set: modelEdit } : {}), reply.hangUp.signal));
  } catch (error) {
    reply.refuse(error, redact);
  }
}

/** A stored response, with the `output` that the agent got in place of the calls that were rejected. */
export async function passThroughGuarded(
  { send, redact }: Connection,
  raw: AgentBody,
  reply: AgentReply,
  output: JsonObject[],
): Promise<void> {
  try {
    const answer = await send?.(raw.outgoing({}), reply.hangUp.signal);
    reply.json({ ...(await firstPayload(answer?.body ?? [], "a response")), output, output_text: undefined });
  } catch (error) {
    reply.refuse(error, redact);
  }
}

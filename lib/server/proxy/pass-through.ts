import type { JsonObject } from "../../base/json/value.ts";
import { firstPayload } from "../../dialects/event-stream.ts";
import { ApiError } from "../errors.ts";
import type { AgentBody } from "./agent-body.ts";
import type { AgentReply } from "./agent-reply.ts";
import { SIMULATED_MODELS } from "./simulated.ts";
import type { Connection, Incoming } from "./upstream.ts";

/** These are about the model that will answer, so the upstream's `id` applies. To embeddings it does not. */
const ABOUT_MODEL = /^\/(?:messages\/count_tokens|responses\/(?:input_tokens|compact))$/;

type Options = { editsModel?: boolean; mend?(reply: JsonObject): JsonObject };

/** Gives the agent the upstream's reply, which is not recorded, and is read only for `mend`. */
export async function passThrough(
  { send, modelEdit, redact }: Connection,
  { path }: Incoming,
  raw: AgentBody,
  reply: AgentReply,
  { editsModel = ABOUT_MODEL.test(path), mend }: Options,
): Promise<void> {
  if (!send) {
    if (path === "/models") return reply.json(SIMULATED_MODELS);
    throw new ApiError(
      "not-found",
      `The simulated model does not serve ${path.slice(0, 100)}. Choose a real upstream.`,
    );
  }
  try {
    const answer = await send(raw.outgoing(editsModel ? { set: modelEdit } : {}), reply.hangUp.signal);
    if (mend) reply.json(mend(await firstPayload(answer.body, "a response")));
    else await reply.passOn(answer);
  } catch (error) {
    reply.refuse(error, redact);
  }
}

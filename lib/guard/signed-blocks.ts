import { isBound } from "../dialects/signatures.ts";
import type { Part } from "../dialects/streams.ts";
import type { ModelCall } from "../events/model.ts";
import type { Attempt, Step } from "../events/timeline.ts";
import type { Read } from "../models/read-reply.ts";
import { passes } from "./forward.ts";

/**
 * Ends the signed blocks of the latest step's reply, which the agent will send back in its next request. A block
 * that its provider would refuse there loses its signature, and with it its place in that request.
 */
export function blockEnds(
  reply: Extract<Read, { ok: true }>,
  steps: readonly Step[],
  isLast: boolean,
): Part[] {
  // OpenAI and Gemini refuse reasoning that comes back without the calls that it led to.
  const keepsCalls = isLast || steps.at(-1)?.attempts.some(passes);
  // Claude's is bound to what came before. A retry followed messages that the agent never sees. In the first reply,
  // calls move to the end, and text is as it was only if nothing was rejected or taken out of it.
  const isTextIntact = isLast && !reply.calls.some(({ leaked }) => leaked);
  const keepsPrefix =
    steps.length === 1 && !reply.thinksAfter("call") && (isTextIntact || !reply.thinksAfter("text"));
  return reply.ends.map((end) =>
    (end.isBound ? keepsPrefix : keepsCalls) ? end.part : { ...end.part, providerMetadata: {} },
  );
}

/** OpenRouter's provider repeats a reply's thinking on its first call. */
export function withoutRetryThinking(call: ModelCall, { proposed }: Attempt): ModelCall {
  return proposed.step > 1 && isBound(call.providerData) ? { ...call, providerData: undefined } : call;
}

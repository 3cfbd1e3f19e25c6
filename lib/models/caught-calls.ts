import { digest } from "../base/digest.ts";
import { clip } from "../base/text.ts";
import { type CaughtCall, callsIn, isMalformedCall, malformedCall } from "../dialects/caught-call.ts";
import { caughtCallOf, type Redact } from "../dialects/failure.ts";
import { REPLY_LIMITS } from "../dialects/limits.ts";
import type { Part } from "../dialects/streams.ts";
import { type Finish, usageOf } from "../dialects/usage.ts";

const REASON_LENGTH = 600;
const CALLED: Finish["finishReason"] = { unified: "tool-calls", raw: "tool_calls" };

/**
 * Turns a server's objection to a call into the reply that it withheld, with the call marked as `refused`.
 * `onError` gets the error that was replaced.
 */
export async function* withCaughtCalls(
  parts: AsyncIterable<Part>,
  onError: (error: unknown) => void,
  redact: Redact = (text) => text,
): AsyncGenerator<Part> {
  const unended = new Map<string, Part>();
  for await (const part of parts) {
    const caught = caughtIn(part);
    if (!caught) {
      if (part.type === "text-start") unended.set(`text-end ${part.id}`, { type: "text-end", id: part.id });
      else if (part.type === "reasoning-start")
        unended.set(`reasoning-end ${part.id}`, { type: "reasoning-end", id: part.id });
      else if ("id" in part) unended.delete(`${part.type} ${part.id}`);
      yield part;
      continue;
    }
    if (part.type === "error") onError(part.error);
    yield* unended.values();
    const refused = clip(redact(caught.reason), REASON_LENGTH);
    const toolgate = { refused, notes: [`Read from the error with which the server refused it: ${refused}`] };
    const calls = callsIn({ reason: refused, written: redact(caught.written) });
    for (const { name, arguments: input } of calls.slice(0, REPLY_LIMITS.calls + 1)) {
      const toolCallId = digest(crypto.randomUUID());
      yield {
        type: "tool-call",
        toolCallId,
        toolName: name,
        input,
        providerMetadata: { toolgate },
      };
    }
    yield { type: "finish", finishReason: CALLED, usage: part.type === "finish" ? part.usage : usageOf() };
    return;
  }
}

function caughtIn(part: Part): CaughtCall | undefined {
  if (part.type === "error") return caughtCallOf(part.error);
  if (part.type !== "finish" || !isMalformedCall(part.finishReason.raw)) return undefined;
  // The key is `google` or `vertex`.
  const messages = Object.values(part.providerMetadata ?? {}).map(({ finishMessage }) => finishMessage);
  return malformedCall(messages.find((message) => typeof message === "string"));
}

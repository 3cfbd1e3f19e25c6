import { EVENT_STREAM_HEADERS } from "../../dialects/event-stream.ts";
import { explain, ModelFailure, type Redact } from "../../dialects/failure.ts";
import { errorText, refusalOf } from "../../models/http.ts";
import { ApiError } from "../errors.ts";

/** What a client acts on: the kind of body, when to try again, and the provider's name for the request. */
const RELAYED = /^(?:content-type|retry-after(?:-ms)?|x-should-retry|(?:x-)?request-id|x-ratelimit-.*)$/;

/** An upstream's refusal, with the reply that tells the agent of it. */
class Refusal extends ModelFailure {
  constructor(
    readonly reply: Response,
    ...failure: ConstructorParameters<typeof ModelFailure>
  ) {
    super(...failure);
  }
}

/** The upstream's reply, with this body. */
export function relayed({ status, headers: all }: Response, body: BodyInit | null): Response {
  const headers = new Headers([...all].filter(([name]) => RELAYED.test(name)));
  const { "content-type": streamType, ...unbuffered } = EVENT_STREAM_HEADERS;
  for (const [name, value] of Object.entries(unbuffered)) headers.set(name, value);
  // This is Toolgate's own origin, on which no upstream may put a page.
  if (!/^(?:application\/json|text\/event-stream)\b/.test(headers.get("content-type") ?? ""))
    headers.set("content-type", "text/plain");
  return new Response(body, { status, headers });
}

/** @throws {Refusal} unless the upstream answered with success. */
export async function accepted(response: Response, redact: Redact): Promise<Response> {
  if (response.ok) return response;
  const text = await errorText(response);
  const failure = refusalOf(response, text, redact);
  // A redirect is not passed on, since the agent would follow it with its key.
  const isError = response.status >= 400;
  throw new Refusal(isError ? relayed(response, redact(text)) : badGateway(failure.error.message), failure);
}

/** The agent's reply when asking the upstream has thrown. */
export function replyTo(cause: unknown, redact: Redact): Response {
  return cause instanceof Refusal ? cause.reply : badGateway(explain(cause, redact).error.message);
}

export function badGateway(message: string): Response {
  return new ApiError("upstream-error", message).toResponse();
}

import { messageIn } from "../base/json/error-message.ts";
import { isJsonObject } from "../base/json/value.ts";
import { clip } from "../base/text.ts";
import type { ModelError } from "../events/model.ts";
import { type CaughtCall, caughtCallIn } from "./caught-call.ts";

export type Redact = (text: string) => string;
export type FailedReply = { ok: false; error: ModelError; retryAfterMs?: number; caught?: CaughtCall };

/** Carries a failure out through the AI SDK, which knows no other way than throwing. */
export class ModelFailure extends Error {
  constructor(readonly failure: FailedReply) {
    super(failure.error.message);
  }
}

export function fail(code: ModelError["code"], message: string): FailedReply {
  return { ok: false, error: { code, message } };
}

export function cutOff(): FailedReply {
  return fail("cut-off", "The reply broke off before it was finished, so no call in it was run. Try again.");
}

export function timedOut(silentMs: number): FailedReply {
  const advice = "Check that it is running, or raise the time-out in the model settings.";
  return fail("timeout", `The model sent nothing for ${silentMs / 1000} s. ${advice}`);
}

export function tooLarge(excess: string): FailedReply {
  const advice = "The model may be repeating itself: try again, or set a limit on output tokens.";
  return fail("bad-response", `The reply was dropped because it held more than ${excess}. ${advice}`);
}

export function notTheApi(what: string): FailedReply {
  const advice = "Check the provider and the address, which usually ends in /v1.";
  return fail("bad-response", `The server answered with ${what}. ${advice}`);
}

export function redactor(apiKey: string | undefined): Redact {
  const key = apiKey?.trim();
  if (!key) return (text) => text;
  const spellings = [
    key,
    JSON.stringify(key).slice(1, -1),
    new URLSearchParams({ k: key }).toString().slice(2),
  ];
  return (text) => [...new Set(spellings)].reduce((rest, secret) => rest.replaceAll(secret, "[key]"), text);
}

/** What an HTTP status means, with the server's own words when it gave any. */
export function statusFailure(status: number, said: string, redact: Redact): FailedReply {
  const [code, what, advice] = meaningOf(status, said);
  return {
    ok: false,
    error: { code, status, message: `${what} (${status})${quote(said, redact)} ${advice}` },
  };
}

function meaningOf(status: number, said: string): [ModelError["code"], string, string] {
  // Google answers a wrong key with 400.
  if (status === 401 || status === 403 || (status === 400 && /^API key (not valid|expired)/.test(said))) {
    return ["unauthorized", "The server refused access", "Check the API key in the model settings."];
  }
  if (status === 429)
    return ["rate-limited", "The server is limiting requests", "Wait, or check your quota."];
  if (status === 408) return ["timeout", "The server gave up on the request", "Try again."];
  if (status >= 500) return ["server-error", "The server failed", "Try again, or check its logs or status."];
  if (status === 404) {
    const advice = "Check the model's name and the address, which usually ends in /v1.";
    return ["refused", "The server has no such model or path", advice];
  }
  if (status < 400) {
    const advice =
      "Redirects are never followed, as they could carry the key elsewhere: use the final address.";
    return ["refused", "The server redirected the request", advice];
  }
  const advice = /support.{0,20}tool|tool.{0,40}(support|requires)/i.test(said)
    ? "If this model has no native tool calling, choose the text protocol in the model settings."
    : "Check the model settings, or start a new conversation.";
  return ["refused", "The server refused the request", advice];
}

/** Explains whatever a model threw, or sent as an error part. */
export function explain(thrown: unknown, redact: Redact = (text) => text): FailedReply {
  for (const cause of causesOf(thrown)) {
    if (cause instanceof ModelFailure) return cause.failure;
  }
  const said = messageIn(thrown) ?? "";
  const status = isJsonObject(thrown) ? Number(thrown.statusCode ?? thrown.code) : Number.NaN;
  if (status >= 400 && status < 600) return statusFailure(status, said, redact);
  if (!(thrown instanceof Error)) {
    return fail("server-error", `The server reported an error in its reply${quote(said, redact)} Try again.`);
  }
  const advice = "Check that the provider in the model settings matches the server.";
  return fail("bad-response", `The reply could not be read${quote(said, redact)} ${advice}`);
}

/** The bad call that this error of a model's is about, if it is about one. */
export function caughtCallOf(thrown: unknown): CaughtCall | undefined {
  const failed = [...causesOf(thrown)].find((cause) => cause instanceof ModelFailure);
  return failed ? failed.failure.caught : caughtCallIn(thrown);
}

export function* causesOf(thrown: unknown): Generator<Error> {
  let cause = thrown;
  for (let depth = 0; cause instanceof Error && depth < 10; depth++, cause = cause.cause) yield cause;
}

/** The key is removed before the text is clipped, which could leave a part of it unrecognised. */
function quote(said: string, redact: Redact): string {
  const words = clip(redact(said).replace(/\s+/g, " ").trim(), 400);
  return words === "" ? "." : `: “${words}”`;
}

import { messageIn } from "../base/json/error-message.ts";
import { caughtCallIn } from "../dialects/caught-call.ts";
import type { Bytes } from "../dialects/event-stream.ts";
import {
  causesOf,
  cutOff,
  type FailedReply,
  fail,
  ModelFailure,
  type Redact,
  statusFailure,
  timedOut,
  tooLarge,
} from "../dialects/failure.ts";
import { KeepAliveFilter } from "../dialects/keep-alive.ts";
import { REPLY_LIMITS } from "../dialects/limits.ts";
import { streamOf } from "../dialects/streams.ts";

/** Node's own `fetch` gives up after this long a silence, whatever the model settings say. */
export const PATIENCE_MS = 300_000;

/** A key that no header can carry would make the SDK throw an error that quotes it. */
export function checkKey(apiKey: string): void {
  if (/^[\x20-\x7e]*$/.test(apiKey)) return;
  const message = "The API key holds a line break or another character that no key has. Paste it again.";
  throw new ModelFailure(fail("unauthorized", message));
}

/**
 * The one way out to a model server. It follows no redirect and bounds the body. It, and reading the body,
 * throw only `ModelFailure`s, so callers check their own signal first.
 */
export async function reach(url: string, init: RequestInit, onActivity?: () => void): Promise<Response> {
  const response = await fetch(url, { redirect: "manual", ...init }).catch((error: unknown) => {
    throw new ModelFailure(nodeTimeout(error) ?? unreachable(url, error));
  });
  onActivity?.();
  const { body, status, headers } = response;
  // `Response` takes no status past 599, though a server can send one.
  return new Response(body && streamOf(boundedBody(body, onActivity)), {
    status: Math.min(status, 599),
    headers,
  });
}

/** As `reach`, and any status but success is a `ModelFailure` too. */
export async function send(
  url: string,
  init: RequestInit,
  { redact, onActivity }: { redact: Redact; onActivity?: () => void },
): Promise<Response> {
  const response = await reach(url, init, onActivity);
  if (response.ok) return response;
  throw new ModelFailure(
    refusalOf(
      response.status,
      response.headers.get("retry-after"),
      await errorText(response.body ?? []),
      redact,
    ),
  );
}

export function refusalOf(
  status: number,
  retryHeader: string | null | undefined,
  text: string,
  redact: Redact,
): FailedReply {
  return {
    ...statusFailure(status, errorMessage(text), redact),
    retryAfterMs: retryAfter(retryHeader?.trim()),
    caught: caughtCallIn(text),
  };
}

/** A caller that passes `onActivity` keeps its own time. For any other, keep-alives are as Node's silence. */
export async function* boundedBody(body: Bytes, onActivity?: () => void): AsyncGenerator<Uint8Array> {
  let filter: KeepAliveFilter | undefined;
  let bytes = 0;
  let progressAt = Date.now();
  try {
    for await (const chunk of body) {
      // Most replies are over before their keep-alives could matter.
      if (onActivity || Date.now() - progressAt > 1_000) filter ??= new KeepAliveFilter();
      if (filter?.isProgress(chunk)) {
        progressAt = Date.now();
        onActivity?.();
      } else if (!onActivity && Date.now() - progressAt > PATIENCE_MS) {
        throw new ModelFailure(timedOut(PATIENCE_MS));
      }
      bytes += chunk.length;
      if (bytes > REPLY_LIMITS.bytes) break;
      yield chunk;
    }
  } catch (error) {
    throw error instanceof ModelFailure ? error : new ModelFailure(nodeTimeout(error) ?? cutOff());
  }
  if (bytes > REPLY_LIMITS.bytes) throw new ModelFailure(tooLarge(`${REPLY_LIMITS.bytes / 1024 / 1024} MB`));
}

/** As much of a refusal's body as arrives and is worth reading. It may quote a whole call. */
export async function errorText(body: Bytes): Promise<string> {
  const decoder = new TextDecoder();
  let text = "";
  try {
    for await (const chunk of body) {
      text += decoder.decode(chunk, { stream: true });
      if (text.length > REPLY_LIMITS.characters) break;
    }
  } catch {
    // The status says enough.
  }
  return text;
}

function errorMessage(text: string): string {
  try {
    return messageIn(JSON.parse(text)) ?? text;
  } catch {
    // Not JSON. A gateway's HTML page adds nothing to the status.
    return text.trimStart().startsWith("<") ? "" : text;
  }
}

function retryAfter(value: string | undefined): number | undefined {
  if (!value) return undefined;
  const waitMs = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(waitMs) ? undefined : Math.max(0, Math.round(waitMs));
}

function codeOf(thrown: unknown): string | undefined {
  const codes = [...causesOf(thrown)].map((cause) => ("code" in cause ? cause.code : undefined));
  return codes.findLast((code) => typeof code === "string");
}

function nodeTimeout(thrown: unknown): FailedReply | undefined {
  return /^UND_ERR_(HEADERS|BODY)_TIMEOUT$/.test(codeOf(thrown) ?? "") ? timedOut(PATIENCE_MS) : undefined;
}

export function unreachable(url: string, thrown: unknown): FailedReply {
  const code = codeOf(thrown);
  const what = `Could not reach ${new URL(url).origin}${code ? ` (${code})` : ""}.`;
  return fail("unreachable", `${what} Check that the server is running and that the address is right.`);
}

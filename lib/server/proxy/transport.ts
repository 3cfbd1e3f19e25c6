import { type IncomingHttpHeaders, type IncomingMessage, type OutgoingHttpHeaders, request } from "node:http";
import { request as secureRequest } from "node:https";
import { pipeline, Readable } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import type { Bytes } from "../../dialects/event-stream.ts";
import { type FailedReply, ModelFailure, type Redact, timedOut } from "../../dialects/failure.ts";
import { boundedBody, errorText, PATIENCE_MS, refusalOf, unreachable } from "../../models/http.ts";

// `fetch` and its web streams cost more than all else that the proxy does for a request.

export type UpstreamReply = { status: number; headers: IncomingHttpHeaders; body: Bytes };

export type UpstreamRequest = {
  method?: string;
  headers: OutgoingHttpHeaders;
  body?: Buffer | AsyncIterable<Uint8Array>;
  signal: AbortSignal;
};

/** An upstream's error, with the reply that tells the agent of it. */
export class UpstreamRefusal extends ModelFailure {
  constructor(
    failure: FailedReply,
    readonly reply: Omit<UpstreamReply, "body"> & { text: string },
  ) {
    super(failure);
  }
}

export const UNPACKERS = new Map<unknown, typeof createUnzip | typeof createBrotliDecompress>([
  ["gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);

/** How long a connection may stay open after all that we need of its reply, and still be used again. */
const LINGER_MS = 1_000;

/**
 * Sends a request, and bounds the body of its reply.
 * @throws {ModelFailure} unless the upstream answers with success. So does reading the body.
 */
export async function askUpstream(
  url: string,
  asked: UpstreamRequest,
  redact: Redact,
): Promise<UpstreamReply> {
  const response = await send(url, asked);
  const { statusCode: status = 0, headers } = response;
  const body = boundedBody(chunksOf(response));
  if (status >= 200 && status < 300) return { status, headers, body };
  const text = await errorText(body);
  const failure = refusalOf(status, headers["retry-after"], text, redact);
  // A redirect is not passed on, since the agent would follow it with its key.
  if (status < 400) throw new ModelFailure(failure);
  throw new UpstreamRefusal(failure, { status: Math.min(status, 599), headers, text: redact(text) });
}

function send(url: string, { method, headers, body, signal }: UpstreamRequest): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    let response: IncomingMessage | undefined;
    const sent = (url.startsWith("https:") ? secureRequest : request)(url, { method, headers });
    // The option `signal` would watch the request with several more listeners.
    const abort = () => sent.destroy(signal.reason);
    signal.addEventListener("abort", abort);
    sent.once("close", () => signal.removeEventListener("abort", abort));
    if (signal.aborted) abort();
    sent.setTimeout(PATIENCE_MS, () => (response ?? sent).destroy(new ModelFailure(timedOut(PATIENCE_MS))));
    sent.on("error", (error) =>
      reject(error instanceof ModelFailure ? error : new ModelFailure(unreachable(url, error))),
    );
    sent.once("response", (given) => {
      response = given;
      resolve(given);
    });
    if (body === undefined || Buffer.isBuffer(body)) sent.end(body);
    else pipeline(Readable.from(body), sent, () => {});
  });
}

async function* chunksOf(response: IncomingMessage): AsyncGenerator<Uint8Array> {
  const unpacker = UNPACKERS.get(response.headers["content-encoding"]);
  if (unpacker) return yield* pipeline(response, unpacker(), () => {});
  try {
    if (response.complete) yield response.read() ?? Buffer.alloc(0);
    else yield* response.iterator({ destroyOnReturn: false });
  } finally {
    // A reader stops at the last event, just before the body's end.
    if (!response.complete) setTimeout(() => response.complete || response.destroy(), LINGER_MS).unref();
    response.resume();
  }
}

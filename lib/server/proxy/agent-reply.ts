import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import { stringifyExact } from "../../base/json/exact.ts";
import { type JsonObject, objectOr, parseJson } from "../../base/json/value.ts";
import { ERRORS } from "../../contract/errors.ts";
import type { Dialect, Outlet } from "../../dialects/dialect.ts";
import { EVENT_STREAM_HEADERS } from "../../dialects/event-stream.ts";
import { explain, type Redact } from "../../dialects/failure.ts";
import { ApiError, isApiError } from "../errors.ts";
import { UpstreamRefusal, type UpstreamReply } from "./transport.ts";

/** What a client acts on: the kind of body, when to try again, and the provider's name for the request. */
const RELAYED = /^(?:retry-after(?:-ms)?|x-should-retry|(?:x-)?request-id|(?:x|anthropic)-ratelimit-.*)$/;
/** This is Toolgate's own origin, on which no upstream may put a page. */
const SAFE_TYPE =
  /^(?:application\/(?:json|x-(?:jsonl|ndjson)|octet-stream|binary)|text\/event-stream|(?:audio|video)\/[\w.-]+)\s*(?:;[^,]*)?$/;
const JSON_HEADERS = { "content-type": "application/json" };

/** The one reply that an agent gets. Whatever comes after its end is dropped. */
export class AgentReply implements Outlet {
  /** Aborts when the agent hangs up. */
  readonly hangUp = new AbortController();
  private wroteAt = performance.now();

  constructor(
    readonly response: ServerResponse,
    private readonly dialect: Dialect,
  ) {
    response.once("close", () => response.writableEnded || this.hangUp.abort());
  }

  /** A stream's status is not sent until there is something to say, so a failure before then has a status of its own. */
  get hasBegun(): boolean {
    return this.response.headersSent;
  }

  json(body: JsonObject): void {
    this.send(200, JSON_HEADERS, stringifyExact(body));
  }

  write(text: string): void {
    if (!this.hasBegun) this.response.writeHead(200, EVENT_STREAM_HEADERS);
    if (!this.response.writableEnded) this.response.write(text);
    this.wroteAt = performance.now();
  }

  end(text: string): void {
    this.write(text);
    this.response.end();
  }

  /** Lets a guarded reply carry the upstream's request id and rate limits, unless it has begun. */
  adopt({ headers }: UpstreamReply): void {
    for (const [name, value = ""] of this.hasBegun ? [] : Object.entries(headers))
      if (RELAYED.test(name)) this.response.setHeader(name, value);
  }

  /** Keeps a stream's connection from falling silent for longer, with a comment that clients skip. */
  keepAlive(silentMs = 0): void {
    if (performance.now() - this.wroteAt >= silentMs) this.write(": waiting\n\n");
  }

  /** Gives the agent the upstream's reply as it arrives, and cuts it where that breaks off. */
  async passOn(
    { status, headers, body }: UpstreamReply,
    onChunk?: (chunk: Uint8Array) => void,
  ): Promise<void> {
    const { response } = this;
    response.writeHead(status, relayed(headers));
    try {
      for await (const chunk of body) {
        response.write(chunk);
        onChunk?.(chunk);
      }
      response.end();
    } catch (error) {
      response.socket?.destroySoon();
      throw error;
    }
  }

  /** Answers with what asking the upstream has thrown, or with an error of our own. `inStream` takes it if that is too late. */
  refuse(cause: unknown, redact?: Redact, inStream?: (error: JsonObject) => void): void {
    const { code, message } = isApiError(cause)
      ? cause
      : new ApiError("upstream-error", explain(cause, redact).error.message);
    const [status] = ERRORS[code];
    const own = this.dialect.errorBody({ status, code, message });
    const theirs = cause instanceof UpstreamRefusal ? cause.reply : undefined;
    if (this.hasBegun) {
      const said = objectOr(theirs && parseJson(theirs.text));
      if (!this.response.writableEnded) inStream?.(said.error ? said : own);
    } else if (theirs) this.send(theirs.status, relayed(theirs.headers), theirs.text);
    else
      this.send(
        status,
        { ...JSON_HEADERS, ...(status === 401 && { "www-authenticate": "Bearer" }) },
        stringifyExact(own),
      );
  }

  private send(status: number, headers: OutgoingHttpHeaders, text: string): void {
    if (!this.hasBegun)
      this.response.writeHead(status, { ...headers, "content-length": Buffer.byteLength(text) }).end(text);
  }
}

function relayed(all: UpstreamReply["headers"]): OutgoingHttpHeaders {
  const type = all["content-type"] ?? "";
  const headers: OutgoingHttpHeaders = {
    ...EVENT_STREAM_HEADERS,
    "content-type": SAFE_TYPE.test(type) ? type : "text/plain",
    "x-content-type-options": "nosniff",
  };
  for (const name in all) if (RELAYED.test(name)) headers[name] = all[name];
  return headers;
}

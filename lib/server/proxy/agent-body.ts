import type { IncomingMessage, OutgoingHttpHeaders } from "node:http";
import { pipeline, Readable } from "node:stream";
import { LIMITS } from "../../base/limits.ts";
import type { Edits } from "../../dialects/dialect.ts";
import { ApiError } from "../errors.ts";
import { bodyOf, readUpToLimit, TOO_LARGE } from "../request.ts";
import { bodyEditor } from "./edit-body.ts";
import { UNPACKERS } from "./transport.ts";

/** A body on its way upstream, with the headers that describe its bytes. */
export type Outgoing = { body: Buffer | AsyncIterable<Uint8Array>; headers: OutgoingHttpHeaders };

/** The body of an agent's request. */
export type AgentBody = {
  /** The body, unpacked, or why it cannot be had. */
  content: Buffer | ApiError;
  /** With no edits, these are the agent's own bytes. A body past the limit is streamed, and can be sent only once. */
  outgoing(edits: Edits): Outgoing & { content?: Buffer };
};

const UNPACKABLE = new ApiError(
  "invalid-request",
  "The body cannot be unpacked. Its Content-Encoding must be gzip, deflate or br, or be left out.",
);

export async function readAgentBody(request: IncomingMessage): Promise<AgentBody> {
  const { "content-encoding": given, "content-length": length } = request.headers;
  const encoding = given?.toLowerCase() || "identity";
  const unpacker = UNPACKERS.get(encoding);
  const sent = await (Number(length) <= LIMITS.requestBytes ? wholeBody(request) : bodyOf(request, length));
  const chunks = () => (Buffer.isBuffer(sent) ? Readable.from([sent]) : sent);
  const unpacked = (): AsyncIterable<Uint8Array> =>
    unpacker ? pipeline(chunks(), unpacker(), () => {}) : chunks();

  let content = Buffer.isBuffer(sent) ? sent : TOO_LARGE;
  if (!unpacker && encoding !== "identity") content = UNPACKABLE;
  else if (unpacker && content !== TOO_LARGE) {
    const read = await readUpToLimit(unpacked()).catch(() => UNPACKABLE);
    content = Buffer.isBuffer(read) || read instanceof ApiError ? read : TOO_LARGE;
  }

  return {
    content,
    outgoing(edits) {
      const whole = Buffer.isBuffer(content) ? content : undefined;
      if (content === UNPACKABLE || !(Object.keys(edits.set ?? {}).length || edits.messages?.length)) {
        const headers = {
          ...(given && { "content-encoding": given }),
          ...(length && { "content-length": length }),
        };
        return { body: sent, headers, content: whole };
      }
      const edited = whole && bodyEditor(edits)(whole);
      return { body: edited ?? mapped(unpacked(), bodyEditor(edits)), headers: {}, content: edited };
    },
  };
}

/** Events cost a fraction of what iterating does. */
function wholeBody(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  return new Promise((resolve, reject) => {
    if (request.destroyed) reject(request.errored);
    request
      .on("data", (chunk) => chunks.push(chunk))
      .on("end", () => resolve(Buffer.concat(chunks)))
      .on("error", reject);
  });
}

async function* mapped(chunks: AsyncIterable<Uint8Array>, change: (chunk: Uint8Array) => Uint8Array) {
  for await (const chunk of chunks) yield change(chunk);
}

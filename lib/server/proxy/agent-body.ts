import { pipeline, Readable } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { streamOf } from "../../dialects/streams.ts";
import { ApiError } from "../errors.ts";
import { bodyOf, readUpToLimit, TOO_LARGE } from "../request.ts";
import { bodyEditor, type Edits } from "./edit-body.ts";

/** A body on its way upstream, with the headers that describe its bytes. */
export type Outgoing = {
  body: Buffer | ReadableStream<Uint8Array>;
  headers: [string, string][];
};

/** The body of an agent's request. */
export type AgentBody = {
  /** The body, unpacked, or why it cannot be had. */
  content: Buffer | ApiError;
  /** With no edits, these are the agent's own bytes. A body past the limit is streamed, and can be sent only once. */
  outgoing(edits: Edits): Outgoing & { content?: Buffer };
};

const UNPACKERS = new Map([
  ["gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);

const UNPACKABLE = new ApiError(
  "invalid-request",
  "The body cannot be unpacked. Its Content-Encoding must be gzip, deflate or br, or be left out.",
);

export async function readAgentBody(request: Request): Promise<AgentBody> {
  const encoding = request.headers.get("content-encoding")?.toLowerCase() || "identity";
  const unpacker = UNPACKERS.get(encoding);
  const isUnpackable = !unpacker && encoding !== "identity";
  const sent = await bodyOf(request);
  const chunks = () => (Buffer.isBuffer(sent) ? Readable.from([sent]) : sent);
  const unpacked = (): AsyncIterable<Uint8Array> =>
    unpacker ? pipeline(chunks(), unpacker(), () => {}) : chunks();

  let content = Buffer.isBuffer(sent) ? sent : TOO_LARGE;
  if (isUnpackable) content = UNPACKABLE;
  else if (unpacker && content !== TOO_LARGE) {
    const read = await readUpToLimit(unpacked()).catch(() => UNPACKABLE);
    content = Buffer.isBuffer(read) || read instanceof ApiError ? read : TOO_LARGE;
  }

  return {
    content,
    outgoing(edits) {
      const whole = Buffer.isBuffer(content) ? content : undefined;
      if (content === UNPACKABLE || !(edits.model || edits.tools || edits.messages?.length)) {
        const headers = [...request.headers].filter(
          ([name]) => name === "content-encoding" || (name === "content-length" && !Buffer.isBuffer(sent)),
        );
        return {
          body: Buffer.isBuffer(sent) ? sent : streamOf(mapped(sent, (chunk) => chunk)),
          headers,
          content: whole,
        };
      }
      const edited = whole && bodyEditor(edits)(whole);
      return {
        body: edited ?? streamOf(mapped(unpacked(), bodyEditor(edits))),
        headers: [],
        content: edited,
      };
    },
  };
}

async function* mapped(chunks: AsyncIterable<Uint8Array>, change: (chunk: Uint8Array) => Uint8Array) {
  for await (const chunk of chunks) yield change(chunk);
}

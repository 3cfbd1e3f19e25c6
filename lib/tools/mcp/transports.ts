import type { Writable } from "node:stream";
import {
  isJSONRPCRequest,
  type JSONRPCMessage,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport, type StdioServerParameters } from "@modelcontextprotocol/client/stdio";
import { unmarkText, unmarkValue } from "../../base/json/exact.ts";
import { LineMarker, markResponse } from "../../base/json/mark-stream.ts";
import { LIMITS } from "../../base/limits.ts";
import type { HttpTarget, StdioTarget } from "./target.ts";

type TransportEvents = {
  /** The connection cannot go on, for this reason. */
  onBroken(reason: string): void;
  onStderr(text: string): void;
  /** The stream for the server's own notifications has opened, perhaps after a break. */
  onListening(): void;
};

/** Our own error code, outside the range that JSON-RPC reserves. */
export const STREAM_ENDED = -31_999;

const TOO_LARGE = "it sent a message of more than 20 MB";

/** The child gets `env`, and from ours only the few variables that the client deems safe, such as PATH. */
export function stdioTransport(target: StdioTarget, events: TransportEvents): StdioClientTransport {
  const transport = new StdioTransport({
    ...target,
    stderr: "pipe",
    maxBufferSize: LIMITS.requestBytes,
  });
  transport.stderr?.on("data", (chunk) => events.onStderr(String(chunk)));
  transport.onerror = ({ message }) => {
    // The client gives this error no code.
    if (message.includes("exceeded maximum size")) events.onBroken(TOO_LARGE);
  };
  return transport;
}

/** The client's own fields. It offers no other way to the text on a command's pipes. */
type Pipes = { _process?: { stdin?: Writable }; _readBuffer: { append(chunk: Uint8Array): void } };

/** Keeps long numbers exact both ways, which the client's `JSON.parse` and `JSON.stringify` would not. */
class StdioTransport extends StdioClientTransport {
  constructor(server: StdioServerParameters) {
    super(server);
    const { _readBuffer: buffer } = this as unknown as Pipes;
    const append = buffer.append.bind(buffer);
    const marker = new LineMarker();
    // An endless line is handed over too, for the client to refuse.
    buffer.append = (chunk) =>
      append(marker.unfinished.length > LIMITS.requestBytes ? marker.take() : marker.take(chunk));
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    const stdin = (this as unknown as Pipes)._process?.stdin;
    const text = JSON.stringify(message);
    const exact = unmarkText(text);
    if (!stdin || exact === text) return super.send(message);
    await new Promise((resolve) => stdin.write(`${exact}\n`, resolve));
  }
}

type SendOptions = Parameters<StreamableHTTPClientTransport["send"]>[1];

export class HttpTransport extends StreamableHTTPClientTransport {
  constructor({ url, headers }: HttpTarget, events: TransportEvents) {
    super(new URL(url), {
      requestInit: { headers },
      fetch: (address, init) => guardedFetch(address, init, events),
      // This resumes a reply that broke off. It never repeats the request.
      reconnectionOptions: {
        initialReconnectionDelay: 250,
        reconnectionDelayGrowFactor: 2,
        maxReconnectionDelay: 1000,
        maxRetries: 2,
      },
    });
  }

  /** By itself the client would wait out its time limit for a reply whose stream has already ended. */
  override send(message: JSONRPCMessage | JSONRPCMessage[], options?: SendOptions): Promise<void> {
    if (!isJSONRPCRequest(message) || !message.method.startsWith("tools/"))
      return super.send(message, options);
    const error = { code: STREAM_ENDED, message: "The stream ended" };
    // After a reply, nothing waits under this id, and the client drops the message.
    const onRequestStreamEnd = (): void => this.onmessage?.({ jsonrpc: "2.0", id: message.id, error });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

/** Follows no redirect, not even within the origin, bounds the body, and keeps long numbers exact. */
async function guardedFetch(
  address: string | URL,
  init: RequestInit | undefined,
  { onBroken, onListening }: TransportEvents,
): Promise<Response> {
  const body = typeof init?.body === "string" ? unmarkText(init.body) : init?.body;
  // The client may mirror an argument in a header.
  const sent = [...new Headers(init?.headers)].map(([name, value]): [string, string] => [
    name,
    String(unmarkValue(value)),
  ]);
  const response = await fetch(address, { ...init, body, headers: sent, redirect: "manual" });
  const { status, headers } = response;
  if (status >= 300 && status < 400) {
    await response.body?.cancel();
    const reason = `it answered with a redirect (${status}), which is not followed. Use the final address; it may differ by a closing slash`;
    if (init?.method === "POST") onBroken(reason);
    throw new Error(reason);
  }
  if (response.ok && init?.method === "GET") onListening();
  let bytes = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes <= LIMITS.requestBytes) return controller.enqueue(chunk);
      onBroken(TOO_LARGE);
      controller.error(new Error(TOO_LARGE));
    },
  });
  const limited = new Response(response.body?.pipeThrough(bounded), { status, headers });
  return response.ok ? markResponse(limited) : limited;
}

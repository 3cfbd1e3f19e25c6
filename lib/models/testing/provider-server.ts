import { once } from "node:events";
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { parseExact, stringifyExact } from "../../base/json/exact.ts";
import type { RealModel } from "../../events/model.ts";
import { anthropicDialect } from "./anthropic-dialect.ts";
import { withThreads } from "./anthropic-threads.ts";
import { chatDialect, mistralDialect } from "./chat-dialect.ts";
import type { Dialect, Heard, Said, ScriptedReply } from "./dialect.ts";
import { geminiDialect } from "./gemini-dialect.ts";
import { listen } from "./loopback.ts";
import { deepseekDialect, geminiChatDialect, openRouterDialect } from "./reasoning-dialects.ts";
import { responsesDialect } from "./responses-dialect.ts";

export type { ScriptedReply } from "./dialect.ts";

const KINDS = {
  "openai-compatible": { dialect: chatDialect, provider: "openai-compatible", id: "test-model" },
  mistral: { dialect: mistralDialect, provider: "openai-compatible", id: "mistral-small" },
  deepseek: { dialect: deepseekDialect, provider: "openai-compatible", id: "deepseek-v4-pro" },
  openrouter: { dialect: openRouterDialect, provider: "openai-compatible", id: "anthropic/claude-opus-5.5" },
  "gemini-chat": { dialect: geminiChatDialect, provider: "openai-compatible", id: "gemini-3-pro" },
  openai: { dialect: responsesDialect, provider: "openai", id: "gpt-5" },
  anthropic: { dialect: () => withThreads(anthropicDialect), provider: "anthropic", id: "claude-sonnet-4-5" },
  google: { dialect: geminiDialect, provider: "google", id: "gemini-3-pro" },
} as const;

export type ServerKind = keyof typeof KINDS;
export const SERVER_KINDS = Object.keys(KINDS) as ServerKind[];

type SeenRequest = {
  path: string;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
  /** What the model gets of the conversation, unless the request was refused. */
  heard?: Heard[];
  /** Settles when the reply has ended or the client has hung up. */
  closed: Promise<unknown>;
};

type ProviderServer = {
  baseUrl: string;
  /** Settings that reach this server. */
  model: RealModel & { baseUrl: string };
  /** Every model request, refused or not. */
  requests: SeenRequest[];
  /** Every other request, such as `GET /models?limit=2`. */
  others: { line: string; headers: IncomingHttpHeaders }[];
  /** Why requests were refused, other than for their key or by the script. */
  refusals: string[];
  close(): Promise<void>;
};

/**
 * A server on loopback that speaks a provider's wire format, refuses what that provider refuses, and answers
 * the other requests with the script's replies in turn.
 */
export async function startProvider(
  kind: ServerKind,
  script: ScriptedReply[] | ((request: SeenRequest) => ScriptedReply),
  { apiKey, models = [KINDS[kind].id] }: { apiKey?: string; models?: string[] } = {},
): Promise<ProviderServer> {
  const { dialect: given, provider, id } = KINDS[kind];
  const dialect = typeof given === "function" ? given() : given;
  const routes = Object.entries(dialect.routes ?? {});
  const others: ProviderServer["others"] = [];
  const requests: SeenRequest[] = [];
  const refusals: string[] = [];
  let answered = 0;

  function refuse(status: number, message: string): ScriptedReply {
    refusals.push(message);
    return { status, message };
  }

  async function replyTo(request: IncomingMessage, response: ServerResponse): Promise<ScriptedReply> {
    const url = new URL(request.url ?? "", "http://127.0.0.1");
    const path = url.pathname.startsWith(dialect.basePath) ? url.pathname.slice(dialect.basePath.length) : "";
    const isList = request.method === "GET" && path === "/models";
    const isForReply = dialect.path.test(path);
    const [route] = routes.flatMap(([pattern, answer]) => {
      const groups = new RegExp(`^${pattern}$`).exec(`${request.method} ${path}`)?.slice(1);
      return groups ? [{ answer, groups }] : [];
    });
    if (!isList && !isForReply && !route) return refuse(404, `Unknown path ${url.pathname}`);
    const { headers } = request;
    const text = await readText(request);
    const body = isForReply || (text && headers["content-type"]?.includes("json")) ? parseExact(text) : text;
    const seen: SeenRequest = { path: url.pathname, headers, body, closed: once(response, "close") };
    if (isForReply) requests.push(seen);
    else others.push({ line: `${request.method} ${path}${url.search}`, headers });

    // The key is echoed, as some servers do, so that tests can see it scrubbed.
    const key = dialect.keyIn(headers);
    if (apiKey !== undefined && key !== apiKey) {
      return { status: dialect.wrongKey.status, message: `${dialect.wrongKey.message}: ${key ?? ""}` };
    }
    if (isList) return { body: dialect.modelList(models, url.searchParams) };
    if (route) return { body: route.answer({ ...seen, query: url.searchParams }, ...route.groups) };
    dialect.check(body, path, headers);
    seen.heard = dialect.heard?.(body);
    const reply = Array.isArray(script) ? script[answered] : script(seen);
    answered++;
    if (!reply) return refuse(400, "The script has no more replies");
    if (reply.status !== undefined || reply.body !== undefined) return reply;
    const said = saidIn(reply, answered);
    if (dialect.whole && !body.stream && !path.includes(":stream") && !reply.chunks && !reply.end)
      return { body: dialect.whole(said, body), headers: reply.headers };
    const chunks = [...(reply.chunks ?? dialect.content(said, body))];
    if (!reply.end) chunks.push(...dialect.finish(said, body, chunks.length));
    if (reply.end === "error") {
      const { message = "Scripted failure" } = reply;
      chunks.push(dialect.errorEvent?.(message, chunks.length) ?? dialect.errorBody(529, message));
    }
    return { ...reply, chunks };
  }

  const { origin, close } = await listen(async (request, response) => {
    const reply = await replyTo(request, response).catch(({ status = 400, message }) =>
      refuse(status, message),
    );
    await play(reply, dialect, response);
  });
  const baseUrl = origin + dialect.basePath;
  return { baseUrl, model: { provider, baseUrl, id }, requests, others, refusals, close };
}

async function play(reply: ScriptedReply, dialect: Dialect, response: ServerResponse) {
  if (reply.status !== undefined || reply.body !== undefined) {
    const { status = 200, body = dialect.errorBody(status, reply.message ?? "Scripted failure") } = reply;
    response.writeHead(status, { "content-type": "application/json", ...reply.headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
    return;
  }
  response.writeHead(200, { "content-type": "text/event-stream", ...reply.headers }).flushHeaders();
  for (const event of reply.chunks ?? []) {
    if (reply.delayMs) await sleep(reply.delayMs);
    if (response.destroyed) return;
    await new Promise((resolve) => response.write(frame(event), resolve));
  }
  if (reply.end === "cut") {
    // A client discards what it has not yet read when the connection fails.
    await sleep(100);
    response.destroy();
  } else if (reply.end !== "hang") response.end();
}

function saidIn(
  { text = "", reasoning = "", calls = [], truncated = false, ...rest }: ScriptedReply,
  turn: number,
): Said {
  const filled = calls.map(({ id, arguments: given = {}, ...called }, position) => ({
    id: id ?? `call${turn}x${position}`.padEnd(9, "x"),
    ...called,
    arguments: typeof given === "string" ? given : JSON.stringify(given),
  }));
  return { ...rest, turn, text, reasoning, calls: filled, truncated };
}

function frame(event: unknown): string {
  if (typeof event === "string") return `${event.startsWith(":") ? "" : "data: "}${event}\n\n`;
  const { type } = event as { type?: string };
  return `${type ? `event: ${type}\n` : ""}data: ${stringifyExact(event)}\n\n`;
}

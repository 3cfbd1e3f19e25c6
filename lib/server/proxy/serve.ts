import type { IncomingMessage, ServerResponse } from "node:http";
import { chat } from "../../dialects/chat/dialect.ts";
import type { Dialect } from "../../dialects/dialect.ts";
import { dialectAt } from "../../dialects/dialects.ts";
import { messages } from "../../dialects/messages/dialect.ts";
import { ApiError, asApiError } from "../errors.ts";
import { sharedServices } from "../open-services.ts";
import { readAgentBody } from "./agent-body.ts";
import { AgentReply } from "./agent-reply.ts";
import { answerGuarded } from "./guarded-request.ts";
import { passThrough } from "./pass-through.ts";
import { menderOfKept } from "./recall.ts";
import { connect, type Incoming } from "./upstream.ts";

const PROXY_PATH = /^\/api\/workspaces\/([^/]+)\/v1(\/.+)$/;

export const isProxyPath = (path: string): boolean => PROXY_PATH.test(path);

/** Answers a request under a workspace's base URL. `refusal` is why the access rules keep it out, if they do. */
export async function serveProxy(
  request: IncomingMessage,
  response: ServerResponse,
  { pathname, search }: URL,
  refusal: ApiError | undefined,
): Promise<void> {
  const [, workspaceId = "", path = ""] = PROXY_PATH.exec(pathname) ?? [];
  const plain = plainPath(path);
  const guarded = request.method === "POST" ? dialectAt(plain) : undefined;
  const dialect = guarded ?? dialectOfClient(request, plain);
  const reply = new AgentReply(response, dialect);
  try {
    if (refusal) throw refusal;
    if (plain.split("/").includes(".."))
      throw new ApiError("invalid-request", "A path may not lead out of the upstream's base URL.");
    const services = await sharedServices();
    const [setup, raw] = await Promise.all([services.setups.get(workspaceId), readAgentBody(request)]);
    const incoming: Incoming = { request, dialect, path: guarded?.path ?? path, search };
    if (guarded) return await answerGuarded(services, setup, incoming, raw, reply);

    const connection = connect(setup.proxy, incoming, services.settings);
    const isEnforced = setup.proxy.mode === "enforce" && request.method === "GET" && connection.send;
    const mend = isEnforced ? await menderOfKept(services, workspaceId, path) : undefined;
    await passThrough(connection, incoming, raw, reply, { mend });
  } catch (error) {
    const told = asApiError(error, () => {
      if (!reply.hangUp.signal.aborted) console.error(`${request.method} ${pathname} failed:`, error);
    });
    reply.refuse(told, undefined, () => response.destroy());
  }
}

/** A path as a lenient upstream might read it. No other spelling may get a request past the guard. */
function plainPath(path: string): string {
  const decoded = path.replace(/%[0-7][\da-f]/gi, decodeURIComponent).toLowerCase();
  const segments = decoded.split(/[/\\]/).map((segment) => segment.split(";")[0]?.trim());
  return `/${segments.filter((segment) => segment && segment !== ".").join("/")}`;
}

/** Whose errors and keys a request that only passes through expects. */
function dialectOfClient({ headers }: IncomingMessage, path: string): Dialect {
  return headers["anthropic-version"] || path.startsWith(messages.path) ? messages : chat;
}

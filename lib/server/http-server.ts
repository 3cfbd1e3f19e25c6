import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { operationsAt } from "../contract/operations/index.ts";
import { KEY_HEADER, refuseForeign, TOKEN_HEADER } from "./access.ts";
import { ApiError, UNAVAILABLE } from "./errors.ts";
import { statusResponse } from "./otlp/http.ts";
import { isProxyPath, serveProxy } from "./proxy/serve.ts";
import { pythonAssetOf, servePython } from "./python/assets.ts";
import { refuseUnsigned } from "./sessions.ts";
import type { Settings } from "./settings.ts";

type Handle = (request: IncomingMessage, response: ServerResponse) => unknown;

/** What a visitor needs in order to see the sign-in page. Next escapes only the brackets in a file's name. */
const OPEN_FILE = /^\/(?:sign-in|icon\.svg|_next\/static\/(?:[\w./()-]|%5[BD])+)$/;

const TIMEOUTS = {
  /** Longer than clients and load balancers keep an idle connection, so that none is closed just as it is reused. */
  keepAliveTimeout: 65_000,
  headersTimeout: 70_000,
  /** A log may take any time to arrive. Other bodies get `BODY_MS`. */
  requestTimeout: 0,
};
const BODY_MS = 300_000;

/** An HTTP server that applies the access rules to every request before `handle` sees it. */
export function createGuardedServer(settings: Settings, handle: Handle): Server {
  return createServer(TIMEOUTS, async (request, response) => {
    const headers = accessHeaders(request);
    const slow = setTimeout(() => request.complete || request.destroy(), BODY_MS).unref();
    request.once("close", () => clearTimeout(slow));

    const target = request.url ?? "/";
    const url = new URL(URL.canParse(target, "http://localhost") ? target : "/", "http://localhost");
    const path = url.pathname;
    const signedIn = () => refuseUnsigned(headers, settings).catch(() => UNAVAILABLE);
    const foreign = refuseForeign(headers, settings);
    // An agent's every step comes this way, so it does not go through Next.
    if (isProxyPath(path)) return serveProxy(request, response, url, foreign ?? (await signedIn()));

    const method = request.method === "HEAD" ? "GET" : request.method;
    const operations = operationsAt(path);
    const operation = operations.find((candidate) => candidate.method === method);
    const refuse = (error: ApiError) =>
      send(response, operations[0]?.body === "otlp" ? statusResponse(error, headers) : error.toResponse());
    if (foreign) return refuse(foreign);

    // Another spelling of an open path is not open, since Next might read it in another way.
    const isOpen =
      target.split("?")[0] === path && (operation?.isOpen || (method === "GET" && OPEN_FILE.test(path)));
    const unsigned = isOpen ? undefined : await signedIn();
    if (unsigned && (unsigned === UNAVAILABLE || path.startsWith("/api/"))) return refuse(unsigned);
    if (unsigned)
      return response.writeHead(307, { location: `/sign-in?next=${encodeURIComponent(target)}` }).end();

    if (operations.length > 0 && !operation) {
      const allow = operations.map(({ method }) => (method === "GET" ? "GET, HEAD" : method)).join(", ");
      const message = `This route does not take ${request.method}. It takes ${allow}.`;
      response.setHeader("allow", allow);
      return refuse(new ApiError("method-not-allowed", message));
    }
    if (operation?.body === "stream") clearTimeout(slow);
    const asset = pythonAssetOf(path);
    return asset === undefined ? handle(request, response) : servePython(asset, request, response, settings);
  });
}

function accessHeaders(request: IncomingMessage): Headers {
  const headers = new Headers();
  for (const name of [
    "host",
    "origin",
    "authorization",
    "cookie",
    "content-type",
    KEY_HEADER,
    TOKEN_HEADER.toLowerCase(),
  ]) {
    const value = request.headers[name];
    if (typeof value === "string") headers.set(name, value);
  }
  return headers;
}

async function send(response: ServerResponse, reply: Response): Promise<void> {
  response
    .writeHead(reply.status, Object.fromEntries(reply.headers))
    .end(Buffer.from(await reply.arrayBuffer()));
}

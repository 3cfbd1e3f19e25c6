import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { refuseForeign, refuseUnsigned, TOKEN_HEADER } from "./access.ts";
import { pythonAssetOf, servePython } from "./code/assets.ts";
import type { Settings } from "./settings.ts";

type Handle = (request: IncomingMessage, response: ServerResponse) => unknown;

/** What a visitor needs in order to sign in. The API's routes apply the token rule themselves. */
const UNGUARDED = /^\/(?:api\/|_next\/static\/|sign-in$|icon\.svg$)/;

/** An HTTP server that applies the access rules to pages and files before `handle` sees them. */
export function createGuardedServer(settings: Settings, handle: Handle): Server {
  return createServer(async (request, response) => {
    const headers = new Headers();
    for (const name of ["host", "origin", "authorization", "cookie", TOKEN_HEADER.toLowerCase()]) {
      const value = request.headers[name];
      if (typeof value === "string") headers.set(name, value);
    }
    const foreign = refuseForeign(headers, settings)?.toResponse();
    if (foreign) {
      response.writeHead(foreign.status, { "content-type": "application/json" }).end(await foreign.text());
      return;
    }
    const target = request.url ?? "/";
    const path = URL.canParse(target, "http://localhost")
      ? new URL(target, "http://localhost").pathname
      : "/";
    if (!UNGUARDED.test(path) && refuseUnsigned(headers, settings)) {
      response.writeHead(307, { location: `/sign-in?next=${encodeURIComponent(target)}` }).end();
      return;
    }
    const asset = pythonAssetOf(path);
    if (asset === undefined) handle(request, response);
    else await servePython(asset, request, response, settings);
  });
}

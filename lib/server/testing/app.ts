import { once } from "node:events";
import { afterEach, beforeEach, expect, vi } from "vitest";
import { parseExact } from "../../base/json/exact.ts";
import { emptyLocation, textIn } from "../../store/testing/location.ts";
import { createGuardedServer } from "../http-server.ts";
import { closeSharedServices } from "../open-services.ts";
import { isProxyPath } from "../proxy/serve.ts";
import { readSettings } from "../settings.ts";

const ROUTES = Object.entries(import.meta.glob("../../../app/api/**/route.ts", { eager: true }))
  .map(([file, handlers]) => ({ template: file.replace(/^[./]*\/app|\/route\.ts$/g, ""), handlers }))
  // As in Next, a catch-all is tried last.
  .sort((first, second) => Number(first.template.includes("...")) - Number(second.template.includes("...")));

/** Every method of every route, with a stand-in for each parameter. */
export const ENDPOINTS = ROUTES.flatMap(({ template, handlers }) =>
  Object.keys(handlers).map((method) => [method, template.replace(/\[.+?\]/g, "x")]),
);

const servers = [];
let location: Awaited<ReturnType<typeof emptyLocation>>;

/** Gives each test an empty data directory and database, and none of this machine's own settings or keys. */
export function useApp() {
  beforeEach(async () => {
    for (const name of Object.keys(process.env)) {
      if (/^TOOLGATE_|_API_KEY$|_BASE_URL$/.test(name)) vi.stubEnv(name, undefined);
    }
    location = await emptyLocation();
    vi.stubEnv("TOOLGATE_DATA_DIR", location.dataDir);
    vi.stubEnv("DATABASE_URL", location.databaseUrl);
    vi.stubEnv("HF_HUB_OFFLINE", "1");
    vi.stubEnv("TOOLGATE_SIMULATED_PACE_MS", "0");
  });
  afterEach(async () => {
    for (const server of servers.splice(0)) server.close().closeAllConnections();
    await closeSharedServices();
    await location.remove();
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
  });
}

/** Drops all that the server holds in memory. The next request starts it again, with these settings added. */
export async function restart(env = {}) {
  await closeSharedServices();
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
}

/** The address of a server that has only the proxy, with the settings of this moment. It lasts until the test ends. */
export async function proxyOrigin() {
  const server = createGuardedServer(readSettings(), (_request, response) => response.writeHead(404).end());
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** Hands a request to its route's handler, or to the proxy. A body that is not text or a stream is sent as JSON. */
export function respond(method, target, body, headers = {}, signal = undefined) {
  const url = new URL(target, "http://localhost:3000");
  const isRaw = typeof body === "string" || body instanceof ReadableStream;
  const init = { method, body: isRaw ? body : JSON.stringify(body), duplex: "half", signal };
  if (isProxyPath(url.pathname))
    return proxyOrigin().then((origin) => fetch(origin + url.pathname + url.search, { ...init, headers }));
  const request = new Request(url, { ...init, headers: { host: url.host, ...headers } });
  for (const { template, handlers } of ROUTES) {
    const pattern = template.replace(/\[\.\.\..+\]/, ".+").replace(/\[(\w+)\]/g, "(?<$1>[^/]+)");
    const match = new RegExp(`^${pattern}$`).exec(url.pathname);
    if (!match) continue;
    const params = Object.entries(match.groups ?? {}).map(([name, value]) => [
      name,
      decodeURIComponent(value),
    ]);
    return handlers[method](request, { params: Promise.resolve(Object.fromEntries(params)) });
  }
  throw new Error(`No route has the path ${url.pathname}`);
}

/** The body of a request that must succeed. */
export async function ok(...request) {
  const response = await respond(...request);
  const body = parseExact(await response.text());
  expect(response.ok, JSON.stringify(body)).toBe(true);
  return body;
}

/** How a request is answered, in short: `200`, or `404 not-found`. */
export async function outcome(...request) {
  const response = await respond(...request);
  return response.ok ? String(response.status) : `${response.status} ${(await response.json()).error.code}`;
}

/** The run, once it has ended or is waiting for the user. */
export function settled(id, headers) {
  const poll = async () => {
    const run = await ok("GET", `/api/runs/${id}`, undefined, headers);
    return run.status !== "running" && run;
  };
  return vi.waitUntil(poll, { timeout: 20_000, interval: 5 });
}

/** All that is stored, as text. */
export const storedText = () => textIn(location);

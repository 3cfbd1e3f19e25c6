import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { isLoopback } from "../base/loopback.ts";
import { requireUsableLists } from "../server/access.ts";
import { createGuardedServer } from "../server/http-server.ts";
import { configProblems } from "../server/mcp/config.ts";
import { closeSharedServices, sharedServices } from "../server/open-services.ts";
import { restingContexts } from "../server/resting-contexts.ts";
import { readSettings } from "../server/settings.ts";
import { describeLocation } from "../server/upkeep.ts";
import { printJson } from "./terminal.ts";

export type ServeOptions = {
  port: number;
  host: string;
  dataDir?: string;
  mcpConfig?: string;
  json?: boolean;
  dev?: boolean;
};

const PACKAGE_ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Serves the app until the process is told to stop. It rejects with a message that says what to change. */
export async function serve(options: ServeOptions): Promise<void> {
  const { port, host, dataDir, mcpConfig, json, dev = false } = options;
  const hostname = host.includes(":") ? `[${host}]` : host;
  const isEveryAddress = host === "0.0.0.0" || host === "::";
  // The routes are bundled apart from this file, and find their settings in the environment.
  process.env.TOOLGATE_DATA_DIR = readSettings(process.env, { dataDir }).dataDir;
  if (mcpConfig) process.env.TOOLGATE_MCP_CONFIG = mcpConfig;
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  if (!isLoopback(host) && !isEveryAddress) {
    process.env.TOOLGATE_ALLOWED_HOSTS = `${process.env.TOOLGATE_ALLOWED_HOSTS ?? ""},${hostname}`;
  }
  const settings = readSettings();
  requireUsableLists(settings);
  if (!isLoopback(host) && !settings.token) {
    throw new Error(`Listening on ${host} would let others in. Set TOOLGATE_TOKEN to a secret first.`);
  }

  // The file is read again at every use, so it can be mended while the server runs.
  for (const problem of await configProblems(settings.mcpConfig)) console.warn(`warning: ${problem}`);

  await sharedServices();

  // Next logs to stdout, where a program expects the JSON alone.
  if (json) console.log = console.error;
  const watch = dev ? undefined : restingContexts();
  const app = await createApp({ dev, hostname: host, port });
  const handle = app.getRequestHandler();
  const server = createGuardedServer(settings, (request, response) => {
    watch?.(response);
    return handle(request, response);
  });
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EADDRINUSE"
      ? new Error(`Port ${port} is in use. Choose another with --port.`)
      : error;
  });

  const address = `http://${isEveryAddress ? "localhost" : hostname}:${(server.address() as AddressInfo).port}`;
  if (json) printJson({ url: address });
  else console.log(`Toolgate is running at ${address}\nIts data is in ${describeLocation(settings)}`);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(signal, () => closeSharedServices().finally(() => process.exit()));
  }
}

async function createApp(options: { dev: boolean; hostname: string; port: number }) {
  // Next reads NODE_ENV as it loads.
  Object.assign(process.env, { NODE_ENV: options.dev ? "development" : "production" });
  const next = (await import("next")).default as unknown as typeof import("next/dist/server/next.js").default;
  const app = next({ ...options, dir: PACKAGE_ROOT, webpack: true });
  await app.prepare();
  return app;
}

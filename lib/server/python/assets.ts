import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { unescape as decode } from "node:querystring";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import type { Settings } from "../settings.ts";

const PREFIX = "/py/";
const OWN_FOLDER = new URL("../../../public/py/", import.meta.url);
const OWN_FILE = /^(?:\w+\.js|toolgate\/\w+\.py)$/;
const PYODIDE_FILES = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "pyodide-lock.json",
  "python_stdlib.zip",
];

const TYPES: Record<string, string> = {
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".json": "application/json",
  ".py": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".zip": "application/zip",
};

/**
 * The file that a path under /py/ asks for. A browser decodes a path before checking it against the Content
 * Security Policy, so this does too: every request that the worker may make then goes to `servePython`.
 */
export function pythonAssetOf(path: string): string | undefined {
  const decoded = decode(path);
  return decoded.startsWith(PREFIX) ? decoded.slice(PREFIX.length) : undefined;
}

/** Serves Pyodide and the worker. A worker obeys the policy of its own script's response, not the page's. */
export async function servePython(
  name: string,
  request: IncomingMessage,
  response: ServerResponse,
  settings: Settings,
): Promise<void> {
  const path = pathOf(name);
  const file = path && (await stat(path).catch(() => undefined));
  if (!path || !file) {
    response.writeHead(404).end();
    return;
  }
  const etag = `"${file.size}-${file.mtimeMs}"`;
  const headers = {
    etag,
    "cache-control": "private, no-cache",
    "content-security-policy": workerPolicy(request, settings),
    "content-type": TYPES[extname(name)],
    "x-content-type-options": "nosniff",
  };
  if (request.headers["if-none-match"] === etag) {
    response.writeHead(304, headers).end();
    return;
  }
  response.writeHead(200, { ...headers, "content-length": file.size });
  // A worker that is stopped while it loads leaves in mid-file.
  await pipeline(createReadStream(path), response).catch(() => response.destroy());
}

function pathOf(name: string): string | undefined {
  if (PYODIDE_FILES.includes(name)) return createRequire(import.meta.url).resolve(`pyodide/${name}`);
  return OWN_FILE.test(name) ? fileURLToPath(new URL(name, OWN_FOLDER)) : undefined;
}

/**
 * The worker's Content Security Policy. Behind a reverse proxy the page's host is not `Host` but an allowed
 * host, so both are listed. A source without a scheme takes the page's.
 */
function workerPolicy({ headers }: IncomingMessage, { allowedHosts }: Settings): string {
  const hosts = new Set([new URL(`http://${headers.host}`).host, ...allowedHosts]);
  const sources = [...hosts].map((host) => host + PREFIX).join(" ");
  return `default-src 'none'; script-src ${sources} 'wasm-unsafe-eval'; connect-src ${sources}`;
}

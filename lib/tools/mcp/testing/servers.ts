import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { answer, readMessage, writeMessage } from "./scripted.mjs";

const official = (name) =>
  createRequire(import.meta.url).resolve(`@modelcontextprotocol/${name}/dist/index.js`);
const beside = (file) => fileURLToPath(new URL(file, import.meta.url));

/** A config entry for the official filesystem server, confined to a folder. */
export function filesystemEntry(folder) {
  return { command: process.execPath, args: [official("server-filesystem"), folder] };
}

export function scriptedEntry(env = {}) {
  return { command: process.execPath, args: [beside("scripted.mjs")], env };
}

/** The official everything server, over Streamable HTTP on loopback. Tests leave alone its tools that fetch. */
export async function startEverything({ port = 0 } = {}) {
  const args = ["--import", new URL("loopback.mjs", import.meta.url).href, official("server-everything")];
  const child = spawn(process.execPath, [...args, "streamableHttp"], {
    env: { PORT: String(port) },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const close = async () => child.kill("SIGKILL") && (await once(child, "exit"));
  for await (const line of createInterface({ input: child.stderr })) {
    const bound = /^bound (\d+)/.exec(line)?.[1];
    if (bound) return { url: `http://127.0.0.1:${bound}/mcp`, port: Number(bound), close };
  }
  throw new Error("The everything server ended before it listened");
}

/**
 * The scripted server over HTTP. Its script can be changed while it runs: `token` is the one it demands,
 * `listChanged` lets a client listen for what `announce()` sends,
 * `stream` makes it answer with server-sent events, and `intercept(request, response)` answers in its place.
 */
export async function startScripted(script = {}) {
  const sessions = new Set();
  const received = [];
  const listeners = new Map();
  const server = createServer(async (request, response) => {
    const { authorization, "mcp-session-id": session } = request.headers;
    const message = request.method === "POST" ? readMessage(await text(request)) : {};
    received.push({ ...message, path: request.url, headers: request.headers });
    if (script.intercept) return script.intercept(request, response);
    if (script.token && authorization !== `Bearer ${script.token}`) return response.writeHead(401).end();
    const listens = script.modern ? message.method === "subscriptions/listen" : request.method === "GET";
    if (script.listChanged && listens) {
      response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
      const _meta = script.modern ? { "io.modelcontextprotocol/subscriptionId": message.id } : undefined;
      listeners.set(response, _meta);
      response.on("close", () => listeners.delete(response));
      if (script.modern)
        notify(response, "subscriptions/acknowledged", {
          _meta,
          notifications: message.params.notifications,
        });
      return;
    }
    if (request.method !== "POST") return response.writeHead(405).end();
    if (session && !sessions.has(session)) return response.writeHead(404).end();
    if (message.id === undefined) return response.writeHead(202).end();
    if (message.method === "initialize" && !script.modern) {
      const id = randomUUID();
      sessions.add(id);
      response.setHeader("mcp-session-id", id);
    }
    response.setHeader("content-type", script.stream ? "text/event-stream" : "application/json");
    if (script.stream) response.write(": working\n\n");
    const die = () => setTimeout(() => response.destroy(), 20);
    const reply = writeMessage(await answer(message, { ...script, die }));
    response.end(script.stream ? `data: ${reply}\n\n` : reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/mcp`,
    script,
    received,
    calls: () => received.filter(({ method }) => method === "tools/call").map(({ params }) => params.name),
    listeners,
    announce() {
      for (const [response, _meta] of listeners) notify(response, "tools/list_changed", { _meta });
    },
    forgetSessions: () => sessions.clear(),
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

function notify(response, name, params) {
  response.write(`data: ${JSON.stringify({ jsonrpc: "2.0", method: `notifications/${name}`, params })}\n\n`);
}

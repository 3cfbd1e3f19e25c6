import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { POST as importRuns } from "../../app/api/run-imports/route.ts";
import { GET as getRun } from "../../app/api/runs/[id]/route.ts";
import { PATCH as changeProxy } from "../../app/api/workspaces/[id]/proxy/route.ts";
import { POST as createWorkspace } from "../../app/api/workspaces/route.ts";
import type { RunReply } from "../../lib/contract/replies.ts";
import { attemptsOf } from "../../lib/events/attempts.ts";
import { type Attempt, timelineOf } from "../../lib/events/timeline.ts";
import type { ProxyMode } from "../../lib/events/vocabulary.ts";
import { type Config, createValidator, type Verdict } from "../../lib/exports/toolgate.ts";
import { createGuardedServer } from "../../lib/server/http-server.ts";
import { closeSharedServices } from "../../lib/server/open-services.ts";
import { readSettings } from "../../lib/server/settings.ts";

// The four ways in which a log's calls can be judged. Each gives the verdicts in the order of the calls.

type LoggedCall = { id: string; function: { name: string; arguments: string } };
export type Logged = { model: string; tools: unknown[]; messages: { tool_calls?: LoggedCall[] }[] };

export function throughLibrary(config: Config, log: readonly Logged[]): Verdict[] {
  const validator = createValidator(config);
  return log.flatMap(({ messages }) =>
    messages.flatMap(({ tool_calls = [] }, at) =>
      tool_calls.map((call) => validator.check(call.function, { messages: messages.slice(0, at) })),
    ),
  );
}

export async function throughCheck(
  config: Config,
  log: readonly Logged[],
  folder: string,
): Promise<Verdict[]> {
  const [catalog, calls] = [join(folder, "catalog.json"), join(folder, "calls.jsonl")];
  writeFileSync(catalog, JSON.stringify(config));
  writeFileSync(calls, log.map(({ messages }) => JSON.stringify({ messages })).join("\n"));
  const output = await runCommand(["check", catalog, calls, "--json"]);
  const { results, error } = JSON.parse(output) as { results: { verdict: Verdict }[]; error?: Error };
  if (error) throw new Error(error.message);
  return results.map(({ verdict }) => verdict);
}

/** What the bin prints. It exits with 1 when it has findings. */
export function runCommand(args: string[]): Promise<string> {
  const main = fileURLToPath(new URL("../../lib/cli/main.ts", import.meta.url));
  return new Promise((resolve) =>
    execFile(process.execPath, ["--import", "tsx", main, ...args], { maxBuffer: 2 ** 28 }, (_, stdout) =>
      resolve(stdout),
    ),
  );
}

/** Each conversation is a request's body, or the text of a file. */
export async function throughImport(config: Config, log: readonly (Logged | string)[]): Promise<Attempt[]> {
  const id = await newWorkspace(config);
  const attempts: Attempt[] = [];
  for (const conversation of log) {
    const { runs } = await (await send(importRuns, "POST", id, conversation)).json();
    for (const run of runs) attempts.push(...(await attemptsIn(run.id)));
  }
  return attempts;
}

/** Sends each request that led to a call, in observe mode, to an upstream that replies as the log did. */
export function throughProxy(config: Config, log: readonly Logged[]): Promise<Attempt[]> {
  let message: unknown;
  const upstream = () => Response.json({ choices: [{ index: 0, message, finish_reason: "tool_calls" }] });
  return withProxy(config, "observe", upstream, async (ask) => {
    const attempts: Attempt[] = [];
    for (const { messages, ...request } of log) {
      for (const [at, reply] of messages.entries()) {
        if (!reply.tool_calls) continue;
        message = reply;
        attempts.push(...(await ask({ ...request, messages: messages.slice(0, at) })).attempts);
      }
    }
    return attempts;
  });
}

/** Sends a request to the proxy. It gives the reply's body, and the calls that the proxy judged. */
type Ask = (request: object) => Promise<{ body: string; attempts: Attempt[] }>;

/** A new workspace's proxy, in front of a server on loopback that answers each body with `upstream`. */
export async function withProxy<Result>(
  config: Config,
  mode: ProxyMode,
  upstream: (body: string) => Response,
  work: (ask: Ask) => Promise<Result>,
): Promise<Result> {
  const server = createServer(async (request, response) => {
    const reply = upstream(await text(request));
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  const proxy = createGuardedServer(readSettings(), (_request, response) => response.writeHead(404).end());
  try {
    const id = await newWorkspace(config);
    const baseUrl = `${await listen(server)}/v1`;
    const url = `${await listen(proxy)}/api/workspaces/${id}/v1/chat/completions`;
    await send(changeProxy, "PATCH", id, { mode, upstream: { provider: "openai-compatible", baseUrl } });
    return await work(async (request) => {
      const response = await fetch(url, { method: "POST", body: JSON.stringify(request) });
      const body = await response.text();
      if (!response.ok) throw new Error(body);
      return { body, attempts: await attemptsIn(response.headers.get("x-toolgate-run") ?? "") };
    });
  } finally {
    for (const each of [server, proxy]) each.close().closeAllConnections();
  }
}

async function listen(server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Gives the routes a database of their own, in a folder that is removed afterwards. */
export async function withScratchServer<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "toolgate-conformance-"));
  Object.assign(process.env, { TOOLGATE_DATA_DIR: folder, DATABASE_URL: "", TOOLGATE_TOKEN: "" });
  try {
    return await work(folder);
  } finally {
    await closeSharedServices();
    rmSync(folder, { recursive: true });
  }
}

type Route = (request: Request, context: { params: Promise<{ id: string }> }) => Promise<Response>;

export async function send(route: Route, method: string, id: string, body?: unknown): Promise<Response> {
  const init = {
    method,
    headers: { host: "localhost" },
    body: typeof body === "string" || body instanceof Blob ? body : JSON.stringify(body),
  };
  const request = new Request(`http://localhost/?workspaceId=${id}`, init);
  const response = await route(request, { params: Promise.resolve({ id }) });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function newWorkspace(config: Config): Promise<string> {
  return (await (await send(createWorkspace, "POST", "", { name: "Conformance", ...config })).json()).id;
}

/** Once the run has ended. */
async function attemptsIn(runId: string): Promise<Attempt[]> {
  for (;;) {
    const run: RunReply = await (await send(getRun, "GET", runId)).json();
    if (run.endedAt !== null) return attemptsOf(timelineOf(run.events));
    await new Promise(setImmediate);
  }
}

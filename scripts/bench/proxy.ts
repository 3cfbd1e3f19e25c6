import { fork } from "node:child_process";
import { once } from "node:events";
import { createServer, type IncomingMessage, request } from "node:http";
import type { AddressInfo } from "node:net";
import { json, text } from "node:stream/consumers";
import type { Tool } from "../../lib/validator/index.ts";
import { elapsed, judgeTargets, type Suite, type Target, takeTurns } from "./report.ts";
import { ARGUMENTS, catalogOf } from "./support/catalog.ts";
import { createWorkspace, type Server, withServer } from "./support/server.ts";

const ROUNDS = 5;
/** A round is long enough that storing its last runs, which nothing overlaps, counts for little. */
const requestsOf = (bytes: number): number => (bytes > 100_000 ? 200 : 1000);
const TOOLS = catalogOf(16);
const CALLED = { name: TOOLS[0]?.name, arguments: JSON.stringify(ARGUMENTS) };

type Turn = { id: string; question: string; result: string };

/** By path, a request that ends in these turns, and a reply with a valid call. */
const DIALECTS = {
  "/chat/completions": {
    request: (tools: Tool[], turns: Turn[]) => ({
      tools: tools.map((tool) => ({ type: "function", function: tool })),
      messages: turns.flatMap(({ id, question, result }) => [
        { role: "user", content: question },
        { role: "assistant", tool_calls: [{ id, type: "function", function: CALLED }] },
        { role: "tool", tool_call_id: id, content: result },
      ]),
    }),
    reply: (id: string) => ({
      choices: [{ message: { tool_calls: [{ id, function: CALLED }] }, finish_reason: "tool_calls" }],
    }),
  },
  "/responses": {
    request: (tools: Tool[], turns: Turn[]) => ({
      tools: tools.map((tool) => ({ type: "function", ...tool })),
      input: turns.flatMap(({ id, question, result }) => [
        { role: "user", content: question },
        { type: "function_call", call_id: id, ...CALLED },
        { type: "function_call_output", call_id: id, output: result },
      ]),
    }),
    reply: (id: string) => ({
      id,
      status: "completed",
      output: [{ type: "function_call", call_id: id, ...CALLED }],
    }),
  },
  "/messages": {
    request: (tools: Tool[], turns: Turn[]) => ({
      tools: tools.map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters })),
      messages: turns.flatMap(({ id, question, result }) => [
        { role: "user", content: question },
        { role: "assistant", content: [{ type: "tool_use", id, name: CALLED.name, input: ARGUMENTS }] },
        { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: result }] },
      ]),
    }),
    reply: (id: string) => ({
      content: [{ type: "tool_use", id, name: CALLED.name, input: ARGUMENTS }],
      stop_reason: "tool_use",
    }),
  },
};

type Path = keyof typeof DIALECTS;

/** About 1.5 KB. */
function turnOf(number: number | string): Turn {
  const rows = Array.from({ length: 12 }, (_, row) => ({
    id: `A-${1042 + row}`,
    title: `Record ${row} of page ${number}, as the service lists it`,
    status: "open",
  }));
  return { id: `call_${number}`, question: `What is on page ${number}?`, result: JSON.stringify(rows) };
}

let sent = 0;

/** The mean time of a request of about this size. As in an agent's loop, only its last turn is new. */
async function meanTime(
  baseUrl: string,
  path: Path,
  bytes: number,
  tools: Tool[],
  after?: () => Promise<unknown>,
) {
  const bodyOf = (turns: Turn[]) =>
    JSON.stringify({ model: "instant", ...DIALECTS[path].request(tools, turns) });
  const turns = [turnOf("NEW")];
  while (bodyOf(turns).length < bytes) turns.splice(-1, 0, turnOf(turns.length));
  const template = bodyOf(turns);
  const bodies = Array.from({ length: requestsOf(bytes) }, () =>
    Buffer.from(template.replaceAll("NEW", `n${sent++}`)),
  );
  const time = await elapsed(async () => {
    for (const body of bodies) {
      const [reply] = (await once(request(baseUrl + path, { method: "POST" }).end(body), "response")) as [
        IncomingMessage,
      ];
      const answer = await text(reply);
      if (reply.statusCode !== 200) throw new Error(answer);
    }
    await after?.();
  });
  return time / bodies.length;
}

async function measure(server: Server, upstream: string, bare: string): Promise<Target[]> {
  async function proxied(mode: string, tools = TOOLS) {
    const id = await createWorkspace(server, { tools });
    await server.api(
      `/workspaces/${id}/proxy`,
      { mode, upstream: { provider: "openai-compatible", baseUrl: upstream } },
      "PATCH",
    );
    // Any request but the proxy's own waits until all runs are stored.
    const stored = () => server.api(`/workspaces/${id}/proxy`);
    return (path: Path, bytes: number, offered = TOOLS) =>
      meanTime(`${server.url}/api/workspaces/${id}/v1`, path, bytes, offered, stored);
  }
  const ratio = (what: string, usual: number, time: number, atMost: number): Target => ({
    what,
    from: `${usual.toFixed(2)} → ${time.toFixed(2)} ms`,
    measured: time / usual,
    atMost,
    unit: "×",
  });

  const [observe, enforce] = [await proxied("observe"), await proxied("enforce")];
  const targets: Target[] = [];
  for (const path of Object.keys(DIALECTS) as Path[]) {
    for (const size of [9, 200]) {
      const times = await takeTurns(ROUNDS, {
        bare: () => meanTime(bare, path, size * 1000, TOOLS),
        observe: () => observe(path, size * 1000),
        enforce: () => enforce(path, size * 1000),
      });
      for (const mode of ["observe", "enforce"] as const)
        targets.push(ratio(`${path}, ${size} KB, ${mode}`, times.bare, times[mode], 4));
    }
  }

  const one = TOOLS.slice(0, 1);
  const [small, large] = [await proxied("enforce", one), await proxied("enforce", catalogOf(20_000))];
  const times = await takeTurns(ROUNDS, {
    small: () => small("/chat/completions", 0, one),
    large: () => large("/chat/completions", 0, one),
  });
  const { recording } = await server.api<{ recording: object }>("/health");
  if (Object.values(recording).some(Boolean)) throw new Error("Not every request was recorded");
  return [
    ...targets,
    ratio("One tool offered, in a workspace of 20,000 against one of 1", times.small, times.large, 1.2),
  ];
}

export const proxy: Suite = {
  name: "proxy",
  title: "A request through the proxy, recording included, against a bare node:http pass-through",
  needs: "build",
  async run() {
    const model = createServer(async (asked, response) => {
      await json(asked);
      const reply = DIALECTS[asked.url as Path].reply(`call_r${sent++}`);
      response.setHeader("content-type", "application/json").end(JSON.stringify(reply));
    });
    await once(model.listen(0, "127.0.0.1"), "listening");
    const upstream = `http://127.0.0.1:${(model.address() as AddressInfo).port}`;
    const bare = fork(new URL("support/pass-through.js", import.meta.url), [upstream]);
    try {
      const [port] = await once(bare, "message");
      return await withServer({}, async (server) =>
        judgeTargets(await measure(server, upstream, `http://127.0.0.1:${port}`)),
      );
    } finally {
      bare.kill();
      model.close().closeAllConnections();
    }
  },
};

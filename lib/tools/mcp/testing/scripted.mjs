// A small MCP server that misbehaves on request. Run directly, it speaks stdio.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const tool = (name, rest) => ({ name, inputSchema: { type: "object" }, ...rest });

const text = (said) => ({ content: [{ type: "text", text: said }] });

const CALLS = {
  echo: ({ say }) => text(say),
  reply: ({ result }) => result,
  flood: ({ length }) => text("x".repeat(length)),
  process: () => text(JSON.stringify({ pid: process.pid, env: process.env })),
  run: async (_, { onRun }) => text((await onRun()) ?? "Done"),
  hang: () => new Promise(() => {}),
  die: (_, { die }) => {
    die();
    return new Promise(() => {});
  },
};

/** As a server in another language would, it keeps all the digits of a number under the key `long`. */
export const readMessage = (json) => JSON.parse(json.replace(/"long":(\d+)/g, '"long":"#$1"'));
export const writeMessage = (message) => JSON.stringify(message).replace(/"long":"#(\d+)"/g, '"long":$1');

const TOOLS = Object.keys(CALLS)
  .filter((name) => name !== "run")
  .map((name) => tool(name));

/** The reply to a request. `script.page(cursor)` gives a page of tools, and `script.modern` drops the handshake. */
export async function answer({ id, method, params }, script) {
  const { modern, page = () => ({ tools: TOOLS }) } = script;
  const capabilities = { tools: { listChanged: script.listChanged } };
  const serverInfo = { name: "scripted", version: "1.0" };
  const handlers = {
    ...(modern
      ? { "server/discover": () => ({ supportedVersions: ["2026-07-28"], capabilities }) }
      : {
          initialize: () => ({ protocolVersion: "2025-11-25", capabilities, serverInfo }),
          ping: () => ({}),
        }),
    "tools/list": () => page(params?.cursor),
    "tools/call": CALLS[params?.name] && (() => CALLS[params.name](params.arguments, script)),
  };
  if (!handlers[method]) {
    return { jsonrpc: "2.0", id, error: { code: -32602, message: `Unknown: ${params?.name ?? method}` } };
  }
  const envelope = modern && { resultType: "complete", ttlMs: 0, cacheScope: "private" };
  return { jsonrpc: "2.0", id, result: { ...envelope, ...(await handlers[method]()) } };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { CALL_LOG, STUBBORN, MODERN } = process.env;
  // It outlives the end of its input, and has to be signalled.
  if (STUBBORN) setTimeout(() => {}, 60_000);
  const die = () => process.stderr.write("out of luck\n", () => process.exit(1));
  createInterface({ input: process.stdin }).on("line", async (line) => {
    const message = readMessage(line);
    if (CALL_LOG && message.method === "tools/call") appendFileSync(CALL_LOG, `${message.params.name}\n`);
    if (message.id !== undefined) console.log(writeMessage(await answer(message, { die, modern: MODERN })));
  });
}

import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { ok, respond } from "../../testing/app.ts";
import { newWorkspace } from "../../testing/runs.ts";

export const HELLO = { role: "assistant", content: "Hello" };

export const callTo = (name, text = "{}") => ({
  role: "assistant",
  content: null,
  tool_calls: [{ id: "call_1", type: "function", function: { name, arguments: text } }],
});

/**
 * A proxy in front of a server that keeps the bytes it gets, and reads none of them. It answers with the messages
 * in `replies`, and then says hello. A reply may be a promise, which holds it back, or `{ error }`.
 */
export async function rawProxy(mode, { id, stream = false, workspace } = {}) {
  const [arrived, requests, replies] = [[], [], []];
  const server = createServer(async (request, response) => {
    arrived.push(request.url);
    requests.push({ headers: request.headers, body: await buffer(request), closed: once(response, "close") });
    const { content, error, ...message } = (await replies.shift()) ?? HELLO;
    if (error) return response.writeHead(400).end(JSON.stringify({ error }));
    const finish_reason = message.tool_calls ? "tool_calls" : "stop";
    response.setHeader("content-type", stream ? "text/event-stream" : "application/json");
    if (!stream)
      return response.end(JSON.stringify({ choices: [{ message: { content, ...message }, finish_reason }] }));
    const pieces = (content?.match(/.{1,40}/g) ?? []).map((piece) => ({ delta: { content: piece } }));
    for (const choice of [...pieces, { delta: message, finish_reason }])
      response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
    response.end("data: [DONE]\n\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const path = `/api/workspaces/${await newWorkspace({ tools: [], ...workspace })}`;
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  await ok("PATCH", `${path}/proxy`, { mode, upstream: { provider: "openai-compatible", baseUrl, id } });

  async function ask(body, headers) {
    const sent = Buffer.isBuffer(body) ? new Blob([body]).stream() : body;
    const response = await respond("POST", `${path}/v1/chat/completions`, sent, headers);
    return {
      status: response.status,
      text: await response.text(),
      id: response.headers.get("x-toolgate-run"),
    };
  }
  return { ask, path, arrived, requests, replies };
}

export const counts = async () => (await (await respond("GET", "/api/health")).json()).recording;

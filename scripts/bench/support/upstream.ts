import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { RealModel } from "../../../lib/events/model.ts";
import { ARGUMENTS } from "./catalog.ts";

/** A call to the tool of this name, or an answer in pieces. */
export type Reply = { call: string; arguments?: string } | { text: Iterable<string> | AsyncIterable<string> };

/** `step` counts the calls that the conversation has had answered. */
type Script = (step: number, prompt: string) => Reply | Promise<Reply>;

export type Upstream = RealModel & { baseUrl: string };

type Body = { stream?: boolean; messages: { role: string; content: string }[] };

const ENVELOPE = { id: "chatcmpl-1", created: 1, model: "instant" };

/** Lends an OpenAI-compatible model on loopback, which checks nothing and takes no time of its own. */
export async function withUpstream<Result>(
  script: Script,
  use: (model: Upstream) => Promise<Result>,
): Promise<Result> {
  const server = createServer(async (request, response) => {
    const { stream, messages } = (await json(request)) as Body;
    const step = messages.filter(({ role }) => role === "tool").length;
    const reply = await script(step, messages.find(({ role }) => role === "user")?.content ?? "");
    const finish_reason = "call" in reply ? "tool_calls" : "stop";
    const called = "call" in reply && {
      name: reply.call,
      arguments: reply.arguments ?? JSON.stringify(ARGUMENTS),
    };
    const tool_calls = called
      ? [{ index: 0, id: `call_${step}`, type: "function", function: called }]
      : undefined;
    const pieces = "text" in reply ? reply.text : [];

    response.setHeader("content-type", stream ? "text/event-stream" : "application/json");
    if (stream) {
      const send = (choice: object) =>
        response.write(`data: ${JSON.stringify({ ...ENVELOPE, choices: [{ index: 0, ...choice }] })}\n\n`);
      send({ delta: { role: "assistant", tool_calls } });
      for await (const content of pieces) send({ delta: { content } });
      send({ delta: {}, finish_reason });
      response.end("data: [DONE]\n\n");
    } else {
      const message = { role: "assistant", content: "", tool_calls };
      for await (const piece of pieces) message.content += piece;
      response.end(JSON.stringify({ ...ENVELOPE, choices: [{ index: 0, message, finish_reason }] }));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
    return await use({ provider: "openai-compatible", id: ENVELOPE.model, baseUrl });
  } finally {
    server.close().closeAllConnections();
  }
}

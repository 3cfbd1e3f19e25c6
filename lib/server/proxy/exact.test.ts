import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { parseExact } from "../../base/json/exact.ts";
import { LIMITS } from "../../base/limits.ts";
import { ok, respond, restart, useApp } from "../testing/app.ts";
import { newWorkspace } from "../testing/runs.ts";
import { callTo, counts, rawProxy } from "./testing/raw-upstream.ts";

useApp();

const LONG = "12345678901234567891";
const BODY = `{ "seed": ${LONG}, "logit_bias": {"9": 1.0, "1": -1e2},
  "messages": [ {"content": "caf\\u00e9 é", "role": "user"} ],\t"model" : "asked",
  "tools": [{"type": "function", "function": {"name": "find", "parameters": {"properties": {"id": {"maximum": ${LONG}0}}}}}] }\n`;

const asking = (fields) =>
  JSON.stringify({ messages: [{ role: "user", content: "Hi" }], ...fields, model: "asked" });
const HUGE = asking({ padding: "x".repeat(LIMITS.requestBytes) });
const withModel = (body) => body.replace('"asked"', '"chosen"');

describe.each(["observe", "enforce"])("%s mode", (mode) => {
  test("sends the agent's bytes, and shows them in the inspector and the run file", async () => {
    const { ask, requests } = await rawProxy(mode);
    const { id } = await ask(BODY);
    expect(String(requests[0].body)).toBe(BODY);

    await restart();
    const file = await (await respond("GET", `/api/runs/${id}/export`)).text();
    const [copy] = (await ok("POST", `/api/run-imports?workspaceId=${await newWorkspace()}`, file)).runs;
    for (const each of [id, copy.id]) {
      expect(await ok("GET", `/api/runs/${each}/steps/1/request`)).toMatchObject({
        messages: [{ role: "user", content: [{ text: "café é" }] }],
        tools: [{ name: "find" }],
        http: { text: BODY, body: parseExact(BODY) },
      });
    }
  });

  test.each([
    ["gzip", gzipSync],
    ["deflate", deflateSync],
    ["br", brotliCompressSync],
  ])("reads %s, and unpacks it for the upstream only to change the model", async (encoding, pack) => {
    for (const id of [undefined, "chosen"]) {
      const { ask, requests } = await rawProxy(mode, { id });
      const reply = await ask(pack(BODY), { "content-encoding": encoding });
      const [{ body, headers }] = requests;
      expect([body, headers["content-encoding"]]).toEqual(
        id ? [Buffer.from(withModel(BODY)), undefined] : [pack(BODY), encoding],
      );
      expect((await ok("GET", `/api/runs/${reply.id}/steps/1/request`)).http.text).toBe(
        id ? withModel(BODY) : BODY,
      );
    }
  });
});

test.each([`{"id": ${LONG}}`, `{id: ${LONG}}`])(
  "a retry adds its corrections, and rounds nothing of %s",
  async (text) => {
    const { ask, requests, replies } = await rawProxy("enforce");
    replies.push(callTo("fnd", text), callTo("find"));
    const { id } = await ask(BODY);
    const retry = String(requests[1].body);
    expect(retry.replace(/,\{"role":"assistant".*?\}(?=\],\t)/, "")).toBe(BODY);
    expect(JSON.parse(retry).messages[1].tool_calls[0].function.arguments.replace(" ", "")).toBe(
      `{"id":${LONG}}`,
    );
    expect(await ok("GET", `/api/runs/${id}/steps/2/request`)).toMatchObject({
      messages: [{ role: "user" }, { role: "assistant" }, { content: [{ output: { type: "error-text" } }] }],
      http: { text: retry },
    });
  },
);

describe.each([
  ["not JSON", '{"model": "asked", ', {}, 400, false],
  ["not text", Buffer.from([0xff, 0, 0xfe]), {}, 400, false],
  ["empty", "", {}, 400, false],
  ["without messages", asking({ messages: "Hi" }), {}, 400, true],
  ["with a nameless tool", asking({ tools: [{ function: { name: " " } }] }), {}, 400, true],
  [
    "too deep",
    asking({ deep: "DEEP" }).replace('"DEEP"', "[".repeat(50_000) + "]".repeat(50_000)),
    {},
    400,
    true,
  ],
  ["too large", HUGE, {}, 413, true],
  ["declared too large", HUGE, { "content-length": String(HUGE.length) }, 413, true],
  ["in an unknown encoding", BODY, { "content-encoding": "zstd" }, 400, false],
  ["badly packed", BODY, { "content-encoding": "gzip" }, 400, false],
])("a body that is %s", (_, body, headers, refusal, hasModel) => {
  test.each([undefined, "chosen"])("goes through in observe mode, and is counted (model: %s)", async (id) => {
    const { ask, requests } = await rawProxy("observe", { id });
    expect(await ask(body, headers)).toEqual({
      status: 200,
      text: expect.stringContaining("Hello"),
      id: null,
    });
    expect(requests[0].body.equals(Buffer.from(id && hasModel ? withModel(body) : body))).toBe(true);
    expect(requests[0].headers["content-encoding"]).toBe(headers["content-encoding"]);
    expect(await counts()).toEqual({ waiting: 0, lost: 0, unreadable: 1 });
  });

  test("is refused in enforce mode", async () => {
    const { ask, requests } = await rawProxy("enforce");
    expect([(await ask(body, headers)).status, requests, (await counts()).unreadable]).toEqual([
      refusal,
      [],
      0,
    ]);
  });
});

test("a body that is too large only once unpacked still gets its model", async () => {
  const { ask, requests } = await rawProxy("observe", { id: "chosen" });
  await ask(gzipSync(HUGE), { "content-encoding": "gzip" });
  expect(String(requests[0].body) === withModel(HUGE)).toBe(true);
});

test("a body past the limit goes upstream before its end has arrived", async () => {
  const { ask, arrived } = await rawProxy("observe");
  const { readable, writable } = new TransformStream();
  const [writer, reply] = [writable.getWriter(), ask(readable)];
  await writer.write(Buffer.from(HUGE));
  await vi.waitUntil(() => arrived.length > 0, 20_000);
  await writer.close();
  expect((await reply).status).toBe(200);
});

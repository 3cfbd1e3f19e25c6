import { gzipSync } from "node:zlib";
import { BinaryReader } from "@bufbuild/protobuf/wire";
import { describe, expect, test, vi } from "vitest";
import { LIMITS } from "../../base/limits.ts";
import { CHAT, chat, errand, exportOf, loop, said, span, user } from "../../logs/spans/testing/spans.ts";
import { DatabaseUnavailable } from "../../store/unavailable.ts";
import { sharedServices } from "../open-services.ts";
import { ok, respond, restart, useApp } from "../testing/app.ts";
import { errands, JSON_TYPE, listen, receiver, rowsOf } from "./testing/receiver.ts";

useApp();

const PROTOBUF = { "content-type": "application/x-protobuf" };
const GZIP = { "content-encoding": "gzip" };

const post = (path, body, headers) =>
  respond("POST", `${path}/otlp/v1/traces`, new Blob([body]).stream(), headers);

/** A response's status, with the code and the message of the `Status` in its body. */
async function statusOf(response, type) {
  expect(response.headers.get("content-type")).toBe(type["content-type"]);
  if (type === JSON_TYPE) return [response.status, ...Object.values(await response.json())];
  const reader = new BinaryReader(new Uint8Array(await response.arrayBuffer()));
  const [, code, , message] = [reader.tag(), reader.int32(), reader.tag(), reader.string()];
  return [response.status, code, message];
}

test("an empty export succeeds, and is answered in its own encoding", async () => {
  const { path } = await receiver();
  const json = await post(path, '{"unknown": 1}', { "content-type": "Application/JSON; charset=utf-8" });
  const protobuf = await post(path, "", PROTOBUF);

  expect([json.status, json.headers.get("content-type"), await json.text()]).toEqual([
    200,
    "application/json",
    "{}",
  ]);
  expect([protobuf.status, protobuf.headers.get("content-type"), await protobuf.text()]).toEqual([
    200,
    "application/x-protobuf",
    "",
  ]);
});

test("JSON may be gzipped, with ids in either case and times as numbers", async () => {
  const { path, send, counts } = await receiver();
  const spans = loop(errand(), { first: 0xabc0 });
  const text = JSON.stringify(exportOf(spans))
    .replace(/(?<=Id":")\w+/g, (id) => id.toUpperCase())
    .replace(/(?<=Nano":)"(\d+)"/g, "$1");
  expect((await post(path, gzipSync(text), { ...JSON_TYPE, ...GZIP })).status).toBe(200);
  expect(await counts()).toEqual(errands(1));
  await send(spans);
  expect(await counts()).toEqual(errands(1));
});

test("spans without ids are counted in a partial success, and the others are kept", async () => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const { send, counts } = await receiver();
  const reply = await send([chat({ id: 0 }, [user("Hello")], said("Hello")), ...loop(errand())]);
  expect(reply).toEqual({
    partialSuccess: { rejectedSpans: "1", errorMessage: expect.stringContaining("span id") },
  });
  expect(await counts()).toEqual(errands(1));
});

test("a warning rejects nothing, and the server prints it once", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const { send } = await receiver();
  for (const id of [1, 2]) {
    expect(await send([span({ id, attributes: CHAT })])).toEqual({
      partialSuccess: {
        rejectedSpans: "0",
        errorMessage: expect.stringContaining("CAPTURE_MESSAGE_CONTENT"),
      },
    });
  }
  expect(warn).toHaveBeenCalledOnce();
});

test("Insights explains spans without messages, until some bring calls", async () => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const { path, send } = await receiver();
  const warning = async () => (await ok("GET", `${path}/insights`)).spansWarning;
  expect(await warning()).toBeUndefined();
  await send([span({ id: 1, attributes: CHAT })]);
  expect(await warning()).toContain("CAPTURE_MESSAGE_CONTENT");
  await send(loop(errand()));
  expect(await warning()).toBeUndefined();
});

test("what cannot be decoded gets 400", async () => {
  const { path } = await receiver();
  const bytes = (...values) => Uint8Array.from(values);
  for (const [body, type, extra, cause] of [
    ["{ sk-secret", JSON_TYPE, {}, /It is not JSON\.$/],
    ["[]", JSON_TYPE, {}, /not an object/],
    ['{"resourceSpans": [{"scopeSpans": {}}]}', JSON_TYPE, {}, /scopeSpans is not a list/],
    ["{}", JSON_TYPE, GZIP, /gzip/],
    [bytes(0x0a, 0x7f, 0x12), PROTOBUF, {}, /protobuf/],
    [bytes(0x08, 0x01), PROTOBUF, {}, /wire type/],
    [bytes(0x0a, 0x02, 0x12, 0x02, 0x1a, 0x00), PROTOBUF, {}, /longer than/],
    ['{"resourceSpans": []}', PROTOBUF, {}, /protobuf/],
  ])
    expect(await statusOf(await post(path, body, { ...type, ...extra }), type)).toEqual([
      400,
      3,
      expect.stringMatching(cause),
    ]);
});

test("another type or compression gets 415", async () => {
  const { path } = await receiver();
  expect((await post(path, "{}", { "content-type": "text/plain" })).status).toBe(415);
  expect(await statusOf(await post(path, "", { ...PROTOBUF, "content-encoding": "zstd" }), PROTOBUF)).toEqual(
    [415, 3, expect.stringContaining("gzip")],
  );
});

test("the limit holds after decompression, and without a length", async () => {
  const { path } = await receiver();
  const megabyte = Buffer.alloc(2 ** 20, " ");
  const count = LIMITS.otlpBytes / megabyte.length + 1;
  const gzipped = Buffer.concat(Array(count).fill(gzipSync(megabyte)));
  const chunked = ReadableStream.from(Array(count).fill(megabyte));
  for (const response of [
    await post(path, gzipped, { ...JSON_TYPE, ...GZIP }),
    await respond("POST", `${path}/otlp/v1/traces`, chunked, JSON_TYPE),
  ])
    expect(await statusOf(response, JSON_TYPE)).toEqual([413, 8, expect.stringContaining("64 MB")]);
});

describe.each([JSON_TYPE, PROTOBUF])("a refusal is a Status in $content-type", (type) => {
  test("for a workspace that is not there, a wrong token or a wrong method", async () => {
    expect(await statusOf(await post("/api/workspaces/absent", "", type), type)).toEqual([
      404,
      5,
      expect.any(String),
    ]);
    await restart({ TOOLGATE_TOKEN: "secret" });
    const url = `${await listen()}/api/workspaces/coding-agent/otlp/v1/logs`;
    const send = (method, token) => fetch(url, { method, headers: { ...type, "x-toolgate-token": token } });
    expect(await statusOf(await send("POST", "wrong"), type)).toEqual([
      401,
      16,
      expect.stringContaining("token"),
    ]);
    expect(await statusOf(await send("PUT", "secret"), type)).toEqual([405, 12, expect.any(String)]);
    expect((await send("POST", "secret")).status).toBe(200);
  });
});

test("when the database goes away before or while spans are stored, the answer is 503 and nothing is kept", async () => {
  const { path, counts } = await receiver();
  const body = JSON.stringify(exportOf(loop(errand())));
  const { db } = await sharedServices();
  const executor = Object.getPrototypeOf(Object.getPrototypeOf(db.getExecutor()));
  const { executeQuery } = executor;
  const spy = vi.spyOn(executor, "executeQuery");

  for (const query of [/"workspaces"/, /insert into "span_keys"/, /insert into "logged_calls"/]) {
    spy.mockImplementation(function (compiled) {
      if (query.test(compiled.sql)) throw new DatabaseUnavailable("it is away");
      return executeQuery.call(this, compiled);
    });
    expect(await statusOf(await post(path, body, JSON_TYPE), JSON_TYPE)).toEqual([
      503,
      14,
      expect.any(String),
    ]);
  }
  spy.mockRestore();
  expect([await rowsOf("span_groups"), await counts()]).toEqual([[], errands(0)]);
  expect((await post(path, body, JSON_TYPE)).status).toBe(200);
  expect(await counts()).toEqual(errands(1));
});

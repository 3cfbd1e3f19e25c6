import { describe, expect, onTestFinished, test, vi } from "vitest";
import { connectModel } from "./connect.ts";
import { reach } from "./http.ts";
import { answerOf, ask, errorOf, serve } from "./testing/ask.ts";
import { chatChunk } from "./testing/chat-dialect.ts";

const apiKey = "sk-secret/0123456789";
const AT_ONCE = { "retry-after": "0" };
const calls = [{ name: "get_weather", arguments: { city: "Oslo" } }];

describe.each(["openai-compatible", "openai", "anthropic", "google"] as const)("%s", (kind) => {
  test("a wrong key is not retried, and not repeated though the server echoes it", async () => {
    const server = await serve(kind, [], { apiKey: "the-right-key" });
    const error = await errorOf(connectModel(server.model, { apiKey }));
    expect(error).toMatchObject({ code: "unauthorized", retries: [] });
    expect(error.message).toMatch(/\[key\].*Check the API key/);
    expect(JSON.stringify(error)).not.toContain(apiKey);
    expect(error.requests[0]?.http?.body).toEqual(server.requests[0]?.body);
  });

  test("rate limits and server errors are retried in the open", async () => {
    const script = [{ status: 429, headers: AT_ONCE }, { status: 503, headers: AT_ONCE }, { text: "Hi" }];
    const { text, retries, requests } = await answerOf((await serve(kind, script)).handle);
    expect(text).toBe("Hi");
    expect(requests).toHaveLength(1);
    expect(retries).toMatchObject([
      { attempt: 1, delayMs: 0, error: { code: "rate-limited", status: 429 } },
      { attempt: 2, delayMs: 0, error: { code: "server-error", status: 503 } },
    ]);
  });

  test.each(["cut", "early"] as const)(
    "a reply that ends %s gives no calls, and is not retried",
    async (end) => {
      const server = await serve(kind, [{ text: "Looking", calls, end }]);
      expect(await errorOf(server.handle)).toMatchObject({
        code: "cut-off",
        retries: [],
        shown: { text: "Looking" },
      });
    },
  );

  test("silence times out and closes the connection", async () => {
    const server = await serve(kind, [{ calls, end: "hang" }]);
    const error = await errorOf({ ...server.handle, timeoutMs: 500 });
    expect(error).toMatchObject({ code: "timeout", message: expect.stringContaining("0.5 s"), retries: [] });
    await server.requests[0]?.closed;
  });

  test("stopping rejects with the reason and closes the connection", async () => {
    const server = await serve(kind, [{ text: "Thinking aloud", end: "hang" }]);
    const controller = new AbortController();
    const reason = new Error("Stopped");
    const onDelta = () => void setTimeout(() => controller.abort(reason), 20);
    await expect(ask(server.handle, { signal: controller.signal, onDelta })).rejects.toBe(reason);
    await server.requests[0]?.closed;
  });

  test("a redirect is not followed", async () => {
    const elsewhere = await serve(kind, [{ text: "Hi" }]);
    const server = await serve(kind, ({ path }) => ({
      status: 307,
      headers: { location: new URL(path, elsewhere.baseUrl).href },
    }));
    const error = await errorOf(server.handle);
    expect(error).toMatchObject({
      code: "refused",
      status: 307,
      message: expect.stringContaining("redirect"),
    });
    expect(elsewhere.requests).toEqual([]);
  });

  test("a web page is not taken for a reply", async () => {
    const server = await serve(kind, [{ body: "<!doctype html>", headers: { "content-type": "text/html" } }]);
    expect(await errorOf(server.handle)).toMatchObject({
      code: "bad-response",
      message: expect.stringContaining("/v1"),
    });
  });

  test("a call that the token limit cut off before its arguments does not pass for one without any", async () => {
    const server = await serve(kind, [{ calls: [{ name: "get_weather", arguments: "" }], truncated: true }]);
    expect(await errorOf(server.handle)).toMatchObject({
      code: "cut-off",
      message: expect.stringContaining("output token limit"),
    });
  });

  test("a key that no header can carry is refused without being quoted", async () => {
    const server = await serve(kind, []);
    const error = await errorOf(connectModel(server.model, { apiKey: "first-half\nsecond-half" }));
    expect(error.code).toBe("unauthorized");
    expect(error.message).not.toContain("half");
  });
});

test("a server that is down is tried three times, with a growing pause", async () => {
  const server = await serve("openai-compatible", []);
  await server.close();
  const error = await errorOf(server.handle);
  expect(error.code).toBe("unreachable");
  expect(error.message).toContain(`${new URL(server.baseUrl).origin} (ECONNREFUSED)`);
  expect(error.retries.map(({ delayMs }) => delayMs)).toEqual([500, 1000]);
  expect(error.requests[0]?.http?.url).toBe(`${server.baseUrl}/chat/completions`);
});

test("Retry-After is honoured, unless it is too long to wait for", async () => {
  const server = await serve("openai-compatible", [
    { status: 429, headers: { "retry-after": "0.05" } },
    { status: 429, headers: { "retry-after": new Date(Date.now() + 3_600_000).toUTCString() } },
  ]);
  const error = await errorOf(server.handle);
  expect(error.retries.map(({ delayMs }) => delayMs)).toEqual([50]);
  expect(error.message).toMatch(/asks for a pause of 3\d{3} s/);
});

test("stopping ends the pause before a retry", async () => {
  const server = await serve("openai-compatible", [{ status: 429, headers: { "retry-after": "20" } }]);
  const controller = new AbortController();
  const onRetry = () => void setTimeout(() => controller.abort("stopped"), 10);
  await expect(ask(server.handle, { signal: controller.signal, onRetry })).rejects.toBe("stopped");
  expect(server.requests).toHaveLength(1);
});

test("an error inside the stream is retried only while nothing has been shown", async () => {
  const failure = { error: { message: `Upstream failed for ${apiKey}`, code: 502 } };
  const script = [{ chunks: [failure] }, { chunks: [chatChunk({ content: "Half [" }), failure] }];
  const error = await errorOf((await serve("openai-compatible", script, { apiKey })).handle);
  expect(error).toMatchObject({ code: "server-error", status: 502, shown: { text: "Half [" } });
  expect(error.message).toContain("Upstream failed for [key]");
  expect(error.retries).toHaveLength(1);
});

test.each([
  ["openai-compatible", ": OPENROUTER PROCESSING"],
  ["openai-compatible", ""],
  ["openai-compatible", chatChunk({ role: "assistant", content: "" })],
  ["anthropic", { type: "ping" }],
  ["openai", { type: "keepalive", sequence_number: 1 }],
  ["google", ": keep-alive"],
])("%s cannot put off the time-out with %j", async (kind, event) => {
  const { handle } = await serve(kind, [{ chunks: Array(100_000).fill(event), delayMs: 20 }]);
  expect((await errorOf({ ...handle, timeoutMs: 300 })).code).toBe("timeout");
});

test("keep-alives end a reply that has no time-out of its own after five minutes", async () => {
  const { baseUrl, model } = await serve("openai-compatible", [
    { chunks: Array(100_000).fill(": wait"), delayMs: 20 },
  ]);
  const body = JSON.stringify({ model: model.id, messages: [{ role: "user", content: "Hi" }] });
  const response = await reach(`${baseUrl}/chat/completions`, { method: "POST", body });
  const reader = response.body.getReader();
  await reader.read();
  const now = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 301_000);
  onTestFinished(() => now.mockRestore());
  reader.releaseLock();
  await expect(response.body.pipeTo(new WritableStream())).rejects.toThrow("sent nothing for 300 s");
});

test("a slow reply does not time out while bytes keep coming", async () => {
  const slow = { calls: [{ name: "get_weather", arguments: { city: "x".repeat(200) } }], delayMs: 40 };
  const { handle } = await serve("openai-compatible", [slow]);
  expect((await answerOf({ ...handle, timeoutMs: 1000 })).calls).toHaveLength(1);
});

test.each([
  [{ status: 404, message: "model 'x' not found" }, /model 'x' not found.*Check the model's name/],
  [{ status: 400, message: "gemma does not support tools" }, /choose the text protocol/],
  [{ status: 422, body: { detail: [{ msg: "Field required" }] } }, /Field required/],
  [{ status: 400, body: { error: "Plain words" } }, /Plain words/],
  [{ status: 413, body: "<html>Too large</html>" }, /refused the request \(413\)\. Check/],
  [{ status: 400, message: `${"x".repeat(390)} ${apiKey} ${"y".repeat(9000)}` }, /x \[key\] y+…/],
  [{ status: 400, message: `?key=${encodeURIComponent(apiKey)}` }, /\?key=\[key\]/],
])("a refusal is passed on in the server's words (%#)", async (reply, expected) => {
  const error = await errorOf((await serve("openai-compatible", [reply], { apiKey })).handle);
  expect(error).toMatchObject({ code: "refused", status: reply.status, retries: [] });
  expect(error.message).toMatch(expected);
});

test.each([
  ["OTHER", "bad-response"],
  ["SAFETY", "refused"],
])("Gemini's finish reason %s is named", async (finishReason, code) => {
  const server = await serve("google", [{ chunks: [{ candidates: [{ finishReason }] }], end: "early" }]);
  expect(await errorOf(server.handle)).toMatchObject({
    code,
    message: expect.stringContaining(finishReason),
  });
});

import { afterEach, expect, test, vi } from "vitest";
import { api } from "./api.ts";

afterEach(() => vi.unstubAllGlobals());

async function failureAfter(body, init) {
  const replace = vi.fn();
  vi.stubGlobal("location", { pathname: "/deploy", search: "?w=a", replace });
  vi.stubGlobal(
    "fetch",
    async () => new Response(typeof body === "string" ? body : JSON.stringify(body), init),
  );
  const { message } = await api("GET", "/api/server").catch((error) => error);
  return { message, wentTo: replace.mock.calls[0]?.[0] };
}

test.each([
  [{ error: "model not found" }, "model not found"],
  [{ error: { message: "model not found", code: 404 } }, "model not found"],
  [[{ error: { message: "model not found" } }], "model not found"],
  [{ detail: "model not found" }, "model not found"],
  [{ error: { type: "overloaded" } }, '{"error":{"type":"overloaded"}}'],
  ["404 page not found\n", "404 page not found"],
  ["<html>Bad Gateway</html>", "The server answered with status 404."],
  ["", "The server answered with status 404."],
  [{ error: { message: "edits[0].name: Cannot be empty" } }, "name: Cannot be empty"],
])("the error %j has words", async (body, message) => {
  expect(await failureAfter(body, { status: 404 })).toEqual({ message });
});

test("only Toolgate's own 401 leads to the sign-in page", async () => {
  const body = { error: { code: "unauthorized", message: "Bad key" } };
  expect(await failureAfter(body, { status: 401 })).toEqual({ message: "Bad key" });
  const own = await failureAfter(body, { status: 401, headers: { "www-authenticate": "Bearer" } });
  expect(own.wentTo).toBe("/sign-in?next=%2Fdeploy%3Fw%3Da");
});

import { describe, expect, test, vi } from "vitest";
import { call, calling, DONE, scriptedProvider } from "../run/testing/scripted.ts";
import { ok, outcome, respond, restart, settled, storedText, useApp } from "./testing/app.ts";
import { approvalOf, run } from "./testing/runs.ts";

useApp();

const KEY = "sk-test-0123456789abcdef";
const keysSeenBy = (server) => server.requests.map(({ headers }) => headers.authorization);

test("a server's models can be listed, and the connection tested", async () => {
  const server = await scriptedProvider([calling("get_time"), DONE], { apiKey: KEY, models: ["a", "b"] });
  const model = { ...server.model, apiKey: KEY };
  expect(await ok("POST", "/api/models/list", model)).toEqual({ models: ["a", "b"], suggested: "a" });
  expect((await ok("POST", "/api/models/test", model)).calledTool).toBe(true);
  expect((await ok("POST", "/api/models/test", model)).calledTool).toBe(false);
  expect(await outcome("POST", "/api/models/test", server.model)).toBe("502 upstream-error");
});

describe("a typed key", () => {
  test.each([
    ["right", KEY, "completed"],
    ["wrong, and the server quotes it", "another", "failed"],
  ])("reaches no event, reply, log or file when it is %s", async (_, apiKey, status) => {
    const log = vi.spyOn(console, "error");
    const server = await scriptedProvider(() => DONE, { apiKey });
    const model = { ...server.model, apiKey: KEY };
    const done = await run({ model });
    const replies = await Promise.all([
      ...["", "/events", "/steps/1/request"].map((tail) => respond("GET", `/api/runs/${done.id}${tail}`)),
      respond("GET", "/api/runs"),
      respond("POST", "/api/models/list", model),
      respond("POST", "/api/models/test", model),
      respond("POST", "/api/models/test", { ...model, apiKey: `${KEY} x` }),
      respond("POST", "/api/models/test", `{"apiKey": ${KEY}}`),
    ]);
    expect([done.status, keysSeenBy(server)[0]]).toEqual([status, `Bearer ${KEY}`]);
    expect((await Promise.all(replies.map((reply) => reply.text()))).join()).not.toContain(KEY);
    expect(storedText()).toContain(done.id);
    expect(storedText()).not.toContain(KEY);
    expect(log).not.toHaveBeenCalled();
  });

  test("cannot ride in the address, which is recorded", async () => {
    const { model } = await scriptedProvider([]);
    for (const baseUrl of [`${model.baseUrl}?key=${KEY}`, model.baseUrl.replace("//", `//me:${KEY}@`)]) {
      expect(await outcome("POST", "/api/models/test", { ...model, baseUrl })).toBe("400 invalid-request");
    }
  });

  test("lasts through approvals, and is asked for once after a restart", async () => {
    const server = await scriptedProvider([{ calls: Array(3).fill(call("deploy")) }, DONE], { apiKey: KEY });
    const { id } = await run({ model: { ...server.model, apiKey: KEY } });
    const approve = async (fields) =>
      outcome("POST", approvalOf(await settled(id)), { approve: true, ...fields });
    expect(await approve()).toBe("200");
    await settled(id);
    await restart();
    expect([await approve(), await approve({ apiKey: KEY }), await approve()]).toEqual([
      "409 key-required",
      "200",
      "200",
    ]);
    expect((await settled(id)).status).toBe("completed");
    expect(storedText()).not.toContain(KEY);
  });
});

describe("a key from the environment", () => {
  const configure = ({ baseUrl }) =>
    restart({ TOOLGATE_MODEL_BASE_URL: baseUrl, TOOLGATE_MODEL_API_KEY: KEY });

  test("goes to its own address and no other, and is never shown", async () => {
    const [own, other] = [await scriptedProvider([DONE]), await scriptedProvider([DONE])];
    await configure(own);
    await run({ model: own.model });
    await run({ model: other.model });
    expect([keysSeenBy(own), keysSeenBy(other)]).toEqual([[`Bearer ${KEY}`], [undefined]]);
    expect((await ok("GET", "/api/server")).servers).toEqual([
      { provider: "openai-compatible", baseUrl: own.baseUrl, hasKey: true },
    ]);
    expect(storedText()).not.toContain(KEY);
  });

  test("does not follow a redirect", async () => {
    const other = await scriptedProvider([DONE]);
    const own = await scriptedProvider([
      { status: 307, headers: { location: `${other.baseUrl}/chat/completions` } },
    ]);
    await configure(own);
    expect((await run({ model: own.model })).events.at(-1).message).toContain("redirect");
    expect(other.requests).toEqual([]);
  });
});

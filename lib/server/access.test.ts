import { once } from "node:events";
import { get } from "node:http";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DONE, scriptedProvider } from "../run/testing/scripted.ts";
import { createGuardedServer } from "./http-server.ts";
import { sharedServices } from "./open-services.ts";
import { readSettings } from "./settings.ts";
import { ENDPOINTS, outcome, respond, restart, storedText, useApp } from "./testing/app.ts";
import { newWorkspace } from "./testing/runs.ts";

useApp();

const TOKEN = "a-shared-secret";
const SIGNED = { authorization: `Bearer ${TOKEN}` };
const list = (headers) => outcome("GET", "/api/workspaces", undefined, headers);

describe("Host and Origin", () => {
  test.each([
    ["200", { host: "127.0.0.1:8080", origin: "http://127.0.0.1:8080" }],
    ["200", { host: "[::1]:3000" }],
    ["200", { host: "Tools.test:3000" }],
    ["200", { origin: "https://tools.test" }],
    ["403 forbidden-host", { host: "other.test" }],
    ["403 forbidden-host", { host: "localhost.other.test" }],
    ["403 forbidden-host", { host: "127.0.0.1.other.test" }],
    ["403 forbidden-origin", { origin: "http://other.test" }],
    ["403 forbidden-origin", { origin: "http://localhost:4000" }],
    ["403 forbidden-origin", { origin: "null" }],
  ])("%s for %j", async (expected, headers) => {
    await restart({ TOOLGATE_ALLOWED_HOSTS: "tools.test" });
    expect(await list(headers)).toBe(expected);
  });

  test("are checked on every route", async () => {
    const outcomes = ENDPOINTS.map(([method, path]) =>
      outcome(method, path, undefined, { origin: "http://other.test" }),
    );
    expect(new Set(await Promise.all(outcomes))).toEqual(new Set(["403 forbidden-origin"]));
  });
});

describe("with a token", () => {
  test("every route but health needs it", async () => {
    await restart({ TOOLGATE_TOKEN: TOKEN });
    const open = [];
    for (const [method, path] of ENDPOINTS)
      if ((await outcome(method, path)) !== "401 unauthorized") open.push(path);
    expect(open.sort()).toEqual(["/api/health", "/api/session"]);
    expect([await list(SIGNED), await list({ authorization: "Bearer wrong" })]).toEqual([
      "200",
      "401 unauthorized",
    ]);
  });

  test("it may come in a header of its own, beside another bearer value", async () => {
    await restart({ TOOLGATE_TOKEN: TOKEN });
    expect(await list({ authorization: "Bearer sk-model", "x-toolgate-token": TOKEN })).toBe("200");
    expect(await list({ "x-toolgate-token": "wrong" })).toBe("401 unauthorized");
  });

  test("signing in gives a cookie that does not hold it, and ends when it changes", async () => {
    await restart({ TOOLGATE_TOKEN: TOKEN });
    expect(await outcome("POST", "/api/session", { token: "wrong" })).toBe("401 unauthorized");
    const given = (await respond("POST", "/api/session", { token: TOKEN })).headers.get("set-cookie");
    expect(given).toContain("HttpOnly");
    expect(given).not.toContain(TOKEN);
    const cookie = `theme=dark; ${given.split(";")[0]}`;
    expect(await list({ cookie })).toBe("200");
    await restart({ TOOLGATE_TOKEN: "another" });
    expect(await list({ cookie })).toBe("401 unauthorized");
  });

  const signIn = async (headers) => ({
    cookie: (await respond("POST", "/api/session", { token: TOKEN }, headers)).headers
      .get("set-cookie")
      .split(";")[0],
  });

  test("signing out ends that cookie for good, and no other", async () => {
    await restart({ TOOLGATE_TOKEN: TOKEN });
    const [mine, theirs] = [await signIn(), await signIn()];
    expect(await outcome("DELETE", "/api/session", undefined, mine)).toBe("200");
    await restart({ TOOLGATE_TOKEN: TOKEN });
    expect([await list(mine), await list(theirs)]).toEqual(["401 unauthorized", "200"]);
    expect(await storedText()).not.toContain(theirs.cookie.split("=")[1]);
  });

  test("a cookie also ends when its browser signs in again, and after 30 days", async () => {
    await restart({ TOOLGATE_TOKEN: TOKEN });
    const first = await signIn();
    const second = await signIn(first);
    expect([await list(first), await list(second)]).toEqual(["401 unauthorized", "200"]);
    const { clock } = await sharedServices();
    vi.spyOn(clock, "now").mockReturnValue(clock.now() + 30 * 24 * 3_600_000);
    expect(await list(second)).toBe("401 unauthorized");
  });

  test("the server connects only to what its operator has listed", async () => {
    const [listed, configured, other] = await Promise.all([1, 2, 3].map(() => scriptedProvider(() => DONE)));
    const workspaceId = await newWorkspace();
    await restart({
      TOOLGATE_TOKEN: TOKEN,
      TOOLGATE_ALLOWED_UPSTREAMS: listed.baseUrl,
      TOOLGATE_MODEL_BASE_URL: configured.baseUrl,
    });
    const tryAll = async (model) => [
      await outcome("POST", "/api/models/list", model, SIGNED),
      await outcome("POST", "/api/models/test", model, SIGNED),
    ];
    const forbidden = Array(2).fill("403 forbidden-upstream");
    expect([...(await tryAll(listed.model)), ...(await tryAll(configured.model))]).toEqual(
      Array(4).fill("200"),
    );
    for (const baseUrl of [other.baseUrl, `${listed.baseUrl}0`, `${listed.baseUrl}/../admin`]) {
      const model = { ...listed.model, baseUrl };
      expect(await tryAll(model)).toEqual(forbidden);
      expect(await outcome("POST", "/api/runs", { workspaceId, prompt: "Go", model }, SIGNED)).toBe(
        forbidden[0],
      );
    }
    expect(other.requests).toEqual([]);
  });
});

test.each([
  [200, "/runs", SIGNED],
  [200, "/runs", { "x-toolgate-token": TOKEN }],
  [200, "/sign-in?next=/runs", {}],
  [200, "/_next/static/app.js", {}],
  [307, "/runs", {}],
  [307, "/runs/../sign-in", {}],
  [401, "/api/absent", {}],
  [307, "/_next/static/../../runs", {}],
  [403, "/runs", { ...SIGNED, host: "other.test" }],
])("pages are guarded too: %i for %s with %j", async (status, path, headers) => {
  const server = createGuardedServer(readSettings({ TOOLGATE_TOKEN: TOKEN }), (_, response) =>
    response.end(),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const [response] = await once(
    get({ host: "127.0.0.1", port: server.address().port, path, headers, agent: false }),
    "response",
  );
  expect(response.resume().statusCode).toBe(status);
  expect(response.headers.location).toBe(
    status === 307 ? `/sign-in?next=${encodeURIComponent(path)}` : undefined,
  );
});

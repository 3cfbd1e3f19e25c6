import { once } from "node:events";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { emptyLocation } from "../lib/store/testing/location.ts";
import { startToolgate } from "./support/server.ts";
import { test as base, expect, expectAccessible } from "./support/test.ts";

const TOKEN = "a-token-for-this-test";
const BEARER = { authorization: `Bearer ${TOKEN}` };
const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

/** The address of each file in a folder whose name matches, with a stand-in for each parameter. */
function pathsIn(folder, pattern) {
  return readdirSync(new URL(`../${folder}`, import.meta.url), { recursive: true })
    .map((file) => `/${file.replaceAll("\\", "/")}`)
    .filter((file) => pattern.test(file))
    .map((file) => file.replace(/\/\(\w+\)|\/(?:page\.tsx|route\.ts)$/g, "").replace(/\[.+?\]/g, "x") || "/");
}

const PAGES = pathsIn("app", /\/page\.tsx$/);
const ROUTES = pathsIn("app", /\/route\.ts$/);
const FILES = [...pathsIn("public", /\.(?:js|py)$/), "/py/pyodide.mjs", "/icon.svg"];
const UNKNOWN = [
  "/absent",
  "/api",
  "/api/a/b",
  "/_next/image?url=/icon.svg&w=64&q=75",
  "/_next/data/x/runs.json",
];

/** How Next's router asks for a page. */
const FORMS = [
  { rsc: "1" },
  { rsc: "1", "next-router-prefetch": "1" },
  { rsc: "1", "next-router-prefetch": "1", "next-router-segment-prefetch": "/_tree" },
];

/** A worker starts one server, which these tests only read from. */
const test = base.extend({
  toolgate: [
    async ({ browserName: _ }, use) => {
      const server = await startToolgate({ env: { TOOLGATE_TOKEN: TOKEN } });
      await use(server);
      await server.close();
    },
    { scope: "worker" },
  ],

  /** Unlike `fetch`, it sends a path exactly as it is spelt. */
  ask: ({ toolgate }, use) =>
    use(async (method, path, headers = {}, body = undefined) => {
      const [response] = await once(
        request(toolgate.url, { method, path, headers, agent: false }).end(body),
        "response",
      );
      const { statusCode: status, headers: got } = response;
      const isRefused = status === 401 || (status === 307 && got.location.startsWith("/sign-in?next="));
      return { status, headers: got, isRefused, body: await text(response) };
    }),
});

test("without the token, only the health check and signing in are open", async ({ ask }) => {
  expect([...PAGES, ...ROUTES]).toEqual(expect.arrayContaining(["/", "/runs/x", "/api/openapi.json"]));
  const open = [];
  for (const path of [...PAGES, ...ROUTES, ...FILES, ...UNKNOWN]) {
    for (const method of METHODS) if (!(await ask(method, path)).isRefused) open.push(`${method} ${path}`);
  }
  expect(open.sort()).toEqual([
    "GET /api/health",
    "GET /icon.svg",
    "GET /sign-in",
    "HEAD /api/health",
    "HEAD /icon.svg",
    "HEAD /sign-in",
    "POST /api/session",
  ]);

  for (const path of PAGES.filter((page) => page !== "/sign-in")) {
    for (const headers of [
      ...FORMS,
      { authorization: "Bearer wrong" },
      { cookie: `toolgate_session=${TOKEN}` },
    ]) {
      expect((await ask("GET", `${path}?_rsc=1`, headers)).isRefused, path).toBe(true);
    }
  }
});

test("no other spelling of a path gets in", async ({ ask, toolgate }) => {
  const open = [];
  for (const path of ["/runs", "/api/workspaces", "/py/worker.js"]) {
    const spellings = [
      `${path}/`,
      `/${path}`,
      `/.${path}`,
      `${path}.rsc`,
      `${path}?/sign-in`,
      `${path}#/sign-in`,
      `${path};/sign-in`,
      `${path}/../sign-in`,
      `/${path}/sign-in`,
      `/%${path.charCodeAt(1).toString(16)}${path.slice(2)}`,
      path.toUpperCase(),
      toolgate.url + path,
      ...[
        "/sign-in/..",
        "/api/health/..",
        "/_next/static/../..",
        "/_next/static/%2e%2e/%2e%2e",
        "/_next/static/..%2f..",
        "/_next/static\\..\\..",
      ].map((prefix) => prefix + path),
    ];
    for (const spelling of spellings) if (!(await ask("GET", spelling)).isRefused) open.push(spelling);
  }
  expect(open).toEqual([]);
});

test("the cookie and either header get in everywhere", async ({ ask }) => {
  const signedIn = await ask("POST", "/api/session", {}, JSON.stringify({ token: TOKEN }));
  const [cookie] = signedIn.headers["set-cookie"][0].split(";");
  for (const headers of [{ cookie }, BEARER, { "x-toolgate-token": TOKEN }]) {
    for (const path of [...PAGES, ...FILES]) {
      expect(path.includes("/x") ? [200, 404] : [200], path).toContain(
        (await ask("GET", path, headers)).status,
      );
    }
    const { paths } = JSON.parse((await ask("GET", "/api/openapi.json", headers)).body);
    // Signing out comes last, since it ends the cookie.
    const { "/api/session": session, ...others } = paths;
    for (const [template, methods] of Object.entries({ ...others, "/api/session": session })) {
      for (const [method, { responses }] of Object.entries(methods)) {
        const { status } = await ask(method, template.replace(/\{\w+\}/g, "x"), headers);
        const expected = Object.keys(responses).filter((each) => !["401", "403", "500"].includes(each));
        expect(expected, `${method} ${template}`).toContain(String(status));
      }
    }
  }
});

test("a wrong method is told the right ones", async ({ ask }) => {
  const { status, headers, body } = await ask("PUT", "/api/workspaces/x", BEARER);
  expect([status, headers.allow, JSON.parse(body).error.code]).toEqual([
    405,
    "GET, HEAD, PATCH, DELETE",
    "method-not-allowed",
  ]);
});

test("a visitor signs in, and out of every window", async ({ page, context, ask }) => {
  await page.goto("/sign-in");
  await page.getByLabel("Access token").fill(TOKEN);
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByRole("button", { name: "Sign out" })).toBeVisible();
  await expectAccessible(page);
  const [{ name, value }] = await context.cookies();
  const other = await context.newPage();
  await other.goto("/deploy");
  await expect(other.getByRole("button", { name: "Sign out" })).toBeVisible();
  await expect(other.locator("pre")).toContainText("process.env.TOOLGATE_TOKEN");
  expect(await other.content()).not.toContain(TOKEN);
  await other.evaluate(() => sessionStorage.setItem("toolgate:key:openai:", '"sk-typed"'));

  await page.getByRole("button", { name: "Sign out" }).click();
  for (const each of [page, other]) await expect(each.getByLabel("Access token")).toBeVisible();
  expect(await other.evaluate(() => JSON.stringify(sessionStorage))).not.toContain("sk-typed");
  for (const path of ["/runs", "/api/workspaces"])
    expect((await ask("GET", path, { cookie: `${name}=${value}` })).isRefused).toBe(true);
  await page.goto("/runs");
  await expect(page).toHaveURL(/\/sign-in\?next=%2Fruns$/);
});

test("a cookie works on every server of a database, until it is signed out on one", async () => {
  const location = await emptyLocation();
  const start = () => startToolgate({ env: { TOOLGATE_TOKEN: TOKEN }, location });
  const [first, second] = [await start(), await start()];
  try {
    const body = JSON.stringify({ token: TOKEN });
    const signedIn = await fetch(`${first.url}/api/session`, { method: "POST", body });
    const headers = { cookie: signedIn.headers.get("set-cookie").split(";")[0] };
    const status = async () => (await fetch(`${second.url}/api/workspaces`, { headers })).status;
    expect(await status()).toBe(200);
    await fetch(`${first.url}/api/session`, { method: "DELETE", headers });
    expect(await status()).toBe(401);
  } finally {
    await Promise.all([first.close(), second.close()]);
    await location.remove();
  }
});

import { once } from "node:events";
import { createServer } from "node:http";
import OpenAI from "openai";
import { STACKS } from "../components/deploy/snippets/stacks.ts";
import { startProvider } from "../lib/models/testing/provider-server.ts";
import { CallRules } from "./support/call-rules.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

const tools = [{ type: "function", function: { name: "git_status", description: "Show the status" } }];
const ask = (content) => ({
  model: "test-model",
  messages: [{ role: "user", content }],
  tools,
  stream: true,
});

test("the proxy is tried on the simulated model, in both modes", async ({ page, newWorkspace }) => {
  await page.goto(`/deploy?w=${await newWorkspace({ tools: [{ name: "git_status" }] })}`);
  await page.getByLabel("Provider").selectOption("Simulated");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("The simulated model answers")).toBeVisible();
  const requests = page.getByRole("list", { name: "Runs" }).getByRole("link");
  await page.getByRole("button", { name: "Send" }).click();
  await expect(page.locator("form pre")).toContainText('"git_statu"');
  await expect(requests.first()).toContainText("1 would be rejected");

  const saved = page.waitForResponse(/\/proxy$/);
  await page.getByRole("radio", { name: "Enforce" }).click();
  await saved;
  await page.getByRole("button", { name: "Send" }).click();
  await expect(page.locator("form pre")).toContainText('"git_status"');
  await expect(requests).toHaveCount(2);
  await expectAccessible(page);

  await requests.first().click();
  await expect(page.getByRole("listitem", { name: "Rejected: git_statu" })).toContainText("Did you mean");
  await expect(page.getByRole("listitem", { name: "Passed to the agent: git_status" })).toBeVisible();
});

test("Deploy shows the lines for the stack in its URL, and tries the proxy in its dialect", async ({
  page,
  request,
  baseURL,
  newWorkspace,
}) => {
  const id = await newWorkspace({ tools: [{ name: "git_status" }] });
  const data = { mode: "enforce", upstream: { provider: "simulated" } };
  await request.patch(`/api/workspaces/${id}/proxy`, { data });
  const site = { base: `${baseURL}/api/workspaces/${id}`, needsToken: false };
  const shown = () => page.getByRole("listitem").locator("pre").allTextContents();
  const stack = page.getByLabel("What is your agent built with?");

  await page.goto(`/deploy?w=${id}&stack=constructor&variant=v7`);
  await expect.poll(shown).toEqual([STACKS.openai.proxy.typescript(site)]);
  await page.getByRole("radio", { name: "Python" }).click();
  for (const [name, type] of Object.entries({ "openai-agents": "function_call", anthropic: "tool_use" })) {
    await stack.selectOption(name);
    await expect.poll(shown).toEqual([STACKS[name].proxy.python(site)]);
    await page.getByRole("button", { name: "Send" }).click();
    await expect(page.locator("form pre")).toContainText(`"type": "${type}"`);
    await expect(page.locator("form pre")).toContainText('"git_status"');
  }

  await page.getByRole("radio", { name: "Send traces" }).click();
  await page.reload();
  await expect.poll(shown).toEqual(Object.values(STACKS.anthropic.traces.python(site)));
  await expectAccessible(page);

  await stack.selectOption("AI SDK");
  await page.getByRole("radio", { name: "Guard" }).click();
  await expect
    .poll(shown)
    .toEqual([expect.stringContaining("toolgate-lib-"), expect.stringContaining("withToolgate")]);
});

test("Try it shows an upstream's errors, and stays on the screen", async ({
  page,
  request,
  newWorkspace,
  expectedErrors,
}) => {
  const refusals = [
    [404, { error: "model 'absent' not found" }],
    [401, { error: { code: "unauthorized", message: "Wrong key" } }],
  ];
  const upstream = createServer((_, response) => {
    const [status, body] = refusals.shift();
    const headers = { "content-type": "application/json", "www-authenticate": "Bearer" };
    response.writeHead(status, headers).end(JSON.stringify(body));
  });
  await once(upstream.listen(0, "127.0.0.1"), "listening");
  const baseUrl = `http://127.0.0.1:${upstream.address().port}/v1`;
  const id = await newWorkspace({ tools: [{ name: "git_status" }] });
  const data = { upstream: { provider: "openai-compatible", baseUrl, id: "absent" } };
  await request.patch(`/api/workspaces/${id}/proxy`, { data });

  expectedErrors.push(/status of 40[14]/);
  await page.goto(`/deploy?w=${id}`);
  for (const text of ["status 404. model 'absent' not found", "status 401. Wrong key"]) {
    await page.getByRole("button", { name: "Send" }).click();
    await expect(page.locator("form").getByRole("alert")).toContainText(text);
  }
  await expect(page).toHaveURL(/\/deploy/);
  upstream.close();
});

test("an agent's misses go to Tune, and one that hangs up stops its run", async ({
  page,
  request,
  baseURL,
  newWorkspace,
}) => {
  const upstream = await startProvider("openai-compatible", [
    { calls: [{ name: "repo_status" }] },
    { text: "Thinking it over", end: "hang" },
    { end: "hang" },
  ]);
  const id = await newWorkspace({ tools: [{ name: "git_status" }] });
  const configure = (data) => request.patch(`/api/workspaces/${id}/proxy`, { data });
  await configure({ upstream: upstream.model });
  const client = new OpenAI({ baseURL: `${baseURL}/api/workspaces/${id}/v1`, apiKey: "none", maxRetries: 0 });

  await page.goto(`/runs?w=${id}`);
  const { choices } = await client.chat.completions.stream(ask("What changed?")).finalChatCompletion();
  expect(choices[0].message.tool_calls[0].function.name).toBe("repo_status");
  await page.getByRole("link", { name: /Completed What changed/ }).click();
  await expect(page.getByRole("listitem", { name: "Would be rejected: repo_status" })).toBeVisible();
  await page.getByRole("button", { name: "Send its misses to Tune" }).click();
  await page.getByRole("link", { name: "Label them in Tune" }).click();
  await expect(page.getByText("repo_status").first()).toBeVisible();

  const { data: stream, response } = await client.chat.completions.create(ask("Think")).withResponse();
  await page.goto(`/runs/${response.headers.get("x-toolgate-run")}`);
  await expect(page.getByText("Thinking it over")).toBeVisible();
  stream.controller.abort();
  await upstream.requests[1].closed;
  await expect(page.getByText("The agent hung up")).toBeVisible();

  // In enforce mode the agent has had no status yet when it gives up.
  await configure({ mode: "enforce" });
  const leaving = new AbortController();
  const waiting = client.chat.completions
    .create(ask("Wait"), { signal: leaving.signal })
    .catch((error) => error);
  await expect.poll(() => upstream.requests.length).toBe(3);
  leaving.abort();
  expect(await waiting).toBeInstanceOf(OpenAI.APIUserAbortError);
  await upstream.requests[2].closed;
  await expect
    .poll(async () => (await (await request.get(`/api/runs?workspaceId=${id}`)).json()).runs[0].status)
    .toBe("stopped");
  await upstream.close();
});

test("a rule built in the form passes a refund of 5, and holds one of 900 until it is approved", async ({
  page,
  request,
  baseURL,
  newWorkspace,
}) => {
  const refund = (amount) => ({ calls: [{ name: "refund", arguments: { amount } }] });
  const sorry = { text: "I could not refund it." };
  const upstream = await startProvider("openai-compatible", [
    refund(5),
    refund(900),
    refund(800),
    sorry,
    refund(700),
    refund(600),
    sorry,
  ]);
  const tool = { name: "refund", parameters: { type: "object", properties: { amount: { type: "number" } } } };
  const id = await newWorkspace({ tools: [tool] });
  const rules = new CallRules(page);
  await rules.open(id);
  await rules.addLimit("refund", "amount", 500);
  await request.patch(`/api/workspaces/${id}/proxy`, { data: { mode: "enforce", upstream: upstream.model } });
  const client = new OpenAI({ baseURL: `${baseURL}/api/workspaces/${id}/v1`, apiKey: "none", maxRetries: 0 });
  async function agentGets(content) {
    const stream = client.chat.completions.stream({
      ...ask(content),
      tools: [{ type: "function", function: tool }],
    });
    const { tool_calls } = (await stream.finalChatCompletion()).choices[0].message;
    return tool_calls?.[0].function.arguments;
  }
  async function setWait(seconds) {
    const saved = page.waitForResponse((response) => response.request().method() === "PATCH");
    await page.getByLabel("Wait for approval").fill(seconds);
    await page.keyboard.press("Enter");
    await saved;
  }

  await page.goto(`/deploy?w=${id}`);
  await expect(page.getByLabel("Wait for approval")).toHaveValue("0");
  await setWait("60");
  expect(await agentGets("Refund 5")).toBe('{"amount":5}');

  const screens = page.getByRole("navigation", { name: "Screens" });
  await screens.getByRole("link", { name: "Catalog" }).click();
  const held = agentGets("Refund 900");
  await screens.getByRole("link", { name: /Deploy 1 waiting for approval/ }).click();
  const approvals = page.getByRole("list", { name: "Approvals" });
  await expect(approvals).toContainText("'amount' is above 500");
  await expect(approvals).toContainText('"amount": 900');
  await expectAccessible(page);
  expect(await Promise.race([held, "still held"])).toBe("still held");
  await approvals.getByRole("button", { name: "Approve" }).click();
  expect(await held).toBe('{"amount":900}');
  await expect(approvals).toContainText("Passed to the agent");

  // Try it is an agent like any other.
  await page.getByRole("button", { name: "Send" }).click();
  await approvals.getByRole("button", { name: "Deny" }).click();
  await expect(page.locator("form pre")).toContainText(sorry.text);
  await page.getByRole("button", { name: "Send" }).click();
  await expect(approvals).toContainText('"amount": 700');
  await page.getByRole("button", { name: "Hang up" }).click();
  await expect(approvals).toContainText("Not run");

  await setWait("1");
  expect(await agentGets("Refund 600")).toBeUndefined();
  const requests = page.getByRole("list", { name: "Runs" }).getByRole("link");
  await expect(requests.filter({ hasText: "Refund 900" })).not.toContainText("not approved");
  await requests.filter({ hasText: /Refund 600.*1 call · 1 not approved/ }).click();
  await expect(page.getByRole("listitem", { name: "Not answered in time: refund" })).toBeVisible();
  await upstream.close();
});

test("Runs and Deploy say what was not recorded, and are silent otherwise", async ({
  page,
  newWorkspace,
}) => {
  const workspace = await newWorkspace({ tools: [] });
  const notice = page.getByRole("status").filter({ hasText: "without being recorded" });
  const answered = page.waitForResponse("**/api/health");
  await page.goto(`/runs?w=${workspace}`);
  await answered;
  await expect(notice).toHaveCount(0);

  // Other specs share this server, so its own counts must stay at zero.
  const recording = { waiting: 3, lost: 0, unreadable: 1 };
  await page.route("**/api/health", (route) => route.fulfill({ json: { status: "ok", recording } }));
  for (const screen of ["runs", "deploy"]) {
    await page.goto(`/${screen}?w=${workspace}`);
    await expect(notice.getByRole("listitem")).toHaveText([/^3 requests waiting/, /^1 request passed on/]);
  }
  await expectAccessible(page);
});

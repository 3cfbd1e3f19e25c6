import { startToolgate } from "./support/server.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

const slowTool = (delayMs) => ({
  name: "build_report",
  description: "Build the report",
  behavior: { type: "mock", responses: [{ result: "Report ready", delayMs }] },
});

test("a reload in the middle of a run resumes the live view", async ({ page, playground, newWorkspace }) => {
  await playground.open(await newWorkspace({ tools: [slowTool(8_000)] }));
  await playground.send("Build the report");
  await expect(playground.row("Running: build_report")).toBeVisible();
  await page.reload();
  await expect(playground.row("Running: build_report")).toBeVisible();
  await expect(playground.row("Answer")).toContainText("Report ready");
});

test("a run can be stopped, and the conversation goes on", async ({ page, playground, newWorkspace }) => {
  await playground.open(await newWorkspace({ tools: [slowTool(25_000)] }));
  await playground.send("Build the report");
  await expect(playground.row("Running: build_report")).toBeVisible();
  await page.getByRole("button", { name: "Stop" }).click();
  await playground.expectStatus("Stopped");
  await expect(playground.row("Cut short: build_report")).toBeVisible();
  await playground.send("Hello");
  await playground.expectStatus("Completed");
});

test("after kill -9, all that was shown is there, a running run is interrupted and a waiting one goes on", async ({
  page,
  playground,
  request,
  expectedErrors,
}) => {
  expectedErrors.push(/net::ERR_/);
  const server = await startToolgate();
  const post = async (path, data) => (await request.post(`${server.url}/api${path}`, { data })).json();
  const waiting = await post("/runs", { workspaceId: "coding-agent", prompt: "Run the command `ls`" });
  const workspace = await post("/workspaces", { name: "Slow", tools: [slowTool(25_000)] });

  await playground.open(workspace.id, server.url);
  await playground.chooseFault("Typo");
  await playground.send("Build the report");
  await expect(playground.row("Running: build_report")).toBeVisible();
  const shown = await playground.row(/^Rejected/).textContent();

  await server.crash();
  await playground.expectStatus("Interrupted", { timeout: 30_000 });
  await page.reload();
  await playground.expectStatus("Interrupted");
  await expect(playground.row(/^Rejected/)).toHaveText(shown);
  await expect(playground.row("Cut short: build_report")).toBeVisible();

  await page.goto(`${server.url}/runs/${waiting.id}`);
  await page.getByRole("button", { name: "Approve", exact: true }).click();
  await playground.expectStatus("Completed");
  await server.close();
});

test("a server with a token lets nobody in without it", async ({
  page,
  playground,
  request,
  expectedErrors,
}) => {
  expectedErrors.push(/401/);
  const server = await startToolgate({ env: { TOOLGATE_TOKEN: "open-sesame" } });
  expect((await request.get(`${server.url}/api/workspaces`)).status()).toBe(401);

  await page.goto(`${server.url}/?w=assistant`);
  await page.getByLabel("Access token").fill("wrong");
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByText("That is not this server's token.")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Access token").fill("open-sesame");
  await page.getByRole("button", { name: "Sign in" }).click();
  await playground.play("Start here");
  await expect(playground.row("Answer")).toContainText("150");
  await server.close();
});

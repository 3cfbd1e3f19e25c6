import { once } from "node:events";
import { createServer } from "node:http";
import { startToolgate } from "./support/server.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

// Each attempt starts Python afresh.
const SLOW = { timeout: 180_000 };
test.describe.configure({ timeout: 270_000 });

async function openByHand(page, playground, workspaceId, origin = "") {
  await page.addInitScript(() =>
    localStorage.setItem("toolgate:model", JSON.stringify({ provider: "manual" })),
  );
  await playground.open(workspaceId, origin);
  await playground.send("Go");
}

async function write(page, code) {
  await page.getByRole("textbox", { name: "Reply" }).fill(code);
  await page.getByRole("button", { name: "Send as the model" }).click();
}

async function latestRun(request, workspaceId) {
  const { runs } = await (await request.get(`/api/runs?workspaceId=${workspaceId}`)).json();
  return (await request.get(`/api/runs/${runs[0].id}`)).json();
}

test("an invented import gets suggestions and is mended; looking at it later runs nothing", async ({
  page,
  playground,
  newWorkspace,
  request,
}) => {
  const python = [];
  page.on("request", (sent) => sent.url().includes("/py/") && python.push(sent.url()));
  const workspaceId = await newWorkspace("python-tools");
  await playground.open(workspaceId);
  await page.getByRole("button", { name: "Browse ./servers" }).click();
  await page.getByRole("button", { name: "post_message.py" }).click();
  await expect(page.getByRole("dialog")).toContainText('@toolgate.tool("post-message")');
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  expect(python).toEqual([]);

  await playground.play("An invented import");
  await playground.expectStatus("Completed", SLOW);
  await expect(playground.row("Step 1")).toContainText("validate: failed");
  await expect(playground.row("Failed: Invented import")).toContainText("• servers.weather.get_forecast");
  await expect(playground.row("Ran: get_forecast")).toContainText("name gate: passed");
  await expect(playground.row("Result")).toContainText('"city": "Oslo"');
  await expectAccessible(page);

  python.length = 0;
  await page.goto(`/runs/${(await latestRun(request, workspaceId)).id}`);
  await expect(playground.row("Result")).toContainText("light rain");
  expect(python).toEqual([]);
});

for (const [title, failure, row, text] of [
  ["The fallback", "Prose instead of code", "Fallback", /listed from the catalog.*Prose.*get_transcript/s],
  ["Printed, not returned", "Printed, not returned", "Result", /post_message \(from servers\.team_chat\)/],
  ["An endless loop", "Out of time", "Result", /light rain/],
  ["A gate raises", "A tool call failed", "Result", /Fjord Freight/],
]) {
  test(`the example "${title}" goes from its failure to an answer`, async ({ playground, newWorkspace }) => {
    await playground.open(await newWorkspace("python-tools"));
    await playground.play(title);
    await playground.expectStatus("Completed", SLOW);
    await expect(playground.row(`Failed: ${failure}`).first()).toBeVisible();
    await expect(playground.row(row)).toContainText(text);
  });
}

test("the clock stands still during an approval, which a second tab can give without running anything", async ({
  page,
  context,
  playground,
  newWorkspace,
}) => {
  await playground.open(await newWorkspace("python-tools"));
  await page.getByLabel("Time limit").fill("2");
  await playground.send('Post the message "Hello"');
  await playground.expectStatus("Waiting for you", SLOW);
  const other = await context.newPage();
  await other.goto(page.url());
  await other.waitForTimeout(2_500);
  expect(other.workers()).toEqual([]);
  await other.getByRole("button", { name: "Approve", exact: true }).click();
  await expect(other.getByRole("button", { name: "Approve", exact: true })).toBeHidden();
  await other.close();
  await playground.expectStatus("Completed");
  await expect(playground.row("Result")).toContainText('"posted": "Hello"');
  await expect(playground.row("Step 2")).toHaveCount(0);
});

test("on a shared server, code runs but reaches neither the API nor a listener", async ({
  page,
  playground,
  expectedErrors,
}) => {
  expectedErrors.push(/Content Security Policy/);
  let connections = 0;
  const listener = createServer((_, response) => response.end()).on("connection", () => connections++);
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const address = `127.0.0.1:${listener.address().port}`;
  const shared = await startToolgate({ env: { TOOLGATE_TOKEN: "a-token-for-this-test" } });
  try {
    expect((await fetch(`${shared.url}/py/worker.js`, { redirect: "manual" })).status).toBe(307);
    await page.request.post(`${shared.url}/api/session`, { data: { token: "a-token-for-this-test" } });
    await openByHand(page, playground, "python-tools", shared.url);
    await write(
      page,
      `import importlib
js = importlib.import_module("js")
wait = importlib.import_module("pyodide.ffi").run_sync
run_js = importlib.import_module("pyodide.code").run_js

def outcome(action):
    try:
        action()
        return "reached"
    except Exception:
        return "refused"

js.WebSocket.new("ws://${address}/")
_result = " ".join([
    "own=" + outcome(lambda: wait(js.fetch("/py/session.js"))),
    "api=" + outcome(lambda: wait(js.fetch("/api/health"))),
    "listener=" + outcome(lambda: wait(js.fetch("http://${address}/"))),
    "eval=" + outcome(lambda: run_js("1")),
])`,
    );
    await expect(playground.row("Result")).toContainText(
      "own=reached api=refused listener=refused eval=refused",
      SLOW,
    );
    expect(connections).toBe(0);

    await playground.send("Again");
    await write(
      page,
      'import importlib\nimportlib.import_module("js").postMessage("approve")\n_result = "a"',
    );
    await expect(playground.row("Failed: The worker was stopped")).toBeVisible(SLOW);
  } finally {
    await page.close();
    await shared.close();
    listener.close();
  }
});

for (const [how, leave] of [
  ["closing", (page) => page.close({ runBeforeUnload: true })],
  ["reloading", (page) => page.reload()],
]) {
  test(`${how} the tab ends the run`, async ({ page, playground, newWorkspace, request }) => {
    const workspaceId = await newWorkspace("python-tools");
    await openByHand(page, playground, workspaceId);
    await write(page, "while True:\n    pass");
    await expect(page.getByText("Running in this tab…")).toBeVisible(SLOW);
    await leave(page);
    await expect
      .poll(async () => (await latestRun(request, workspaceId)).events.at(-1))
      .toMatchObject({
        type: "run-ended",
        status: "stopped",
        message: expect.stringContaining("closed or reloaded"),
      });
  });
}

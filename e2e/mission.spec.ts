import { readFile } from "node:fs/promises";
import { startToolgate } from "./support/server.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

test("a forced mismatch aborts, the model's own choice runs, and the log keeps them apart", async ({
  page,
  playground,
  newWorkspace,
}) => {
  await playground.open(await newWorkspace("missions"));
  await playground.play("Start here");
  await expect(playground.row("Proposed")).toContainText("Nothing has run");
  await page.getByRole("button", { name: "Approve", exact: true }).click();
  await expect(playground.row("Rejected: calculate")).toContainText("not allowed for intent 'extraction'");
  await expect(playground.row("Audit record")).toContainText("Mismatch");
  await expectAccessible(page);

  await page.getByRole("radio", { name: "Word matcher" }).check();
  await playground.runAgain();
  await page.getByRole("button", { name: "Decline" }).click();
  await expect(playground.row("Declined")).toBeVisible();

  await page.getByRole("radio", { name: "Model", exact: true }).check();
  await playground.runAgain();
  await page.getByRole("button", { name: "Approve", exact: true }).click();
  await expect(playground.row("Ran: web_extract")).toBeVisible();
  await playground.expectStatus("Completed");

  await playground.run.getByRole("link", { name: "Open the log" }).click();
  const records = page.getByRole("list", { name: "Records" }).getByRole("listitem");
  await expect(records).toHaveCount(2);
  await page.getByLabel("Source of the figures").selectOption("simulated");
  await expect(page.getByRole("list", { name: "Accuracy per intent" })).toContainText("1/1");
  await page.getByLabel("Source of the figures").selectOption("forced");
  await expect(page.getByText("These are not a real model's rates.")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("list", { name: "Commonest mismatches" }).getByRole("button").click();
  await page.reload();
  await expect(records).toHaveCount(1);
  await page.getByRole("button", { name: "Export" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "JSON Lines" }).click();
  expect(JSON.parse(await readFile(await (await download).path(), "utf8"))).toMatchObject({
    tool_used: "calculate",
    forced: true,
  });
});

test("a mission that is run again does not borrow a later one's forced tool", async ({
  page,
  playground,
  newWorkspace,
}) => {
  const decline = async () => {
    await page.getByRole("button", { name: "Decline" }).click();
    await playground.expectStatus("Stopped");
  };
  await playground.open(await newWorkspace("missions"));
  await playground.send("Extract the title of https://example.com");
  await decline();
  await page.getByRole("radio", { name: "Force a tool" }).check();
  await page.getByRole("combobox", { name: "Forced tool" }).selectOption("calculate");
  await playground.send("Calculate 2 + 2");
  await decline();

  await playground.runs.first().getByRole("button", { name: "Run again" }).click();
  await expect(playground.run).toContainText("the same policy, model and options");
  await page.getByRole("button", { name: "Approve", exact: true }).click();
  await expect(playground.row("Ran: web_extract")).toBeVisible();
});

test("of 50 approvals one counts, and after kill -9 the mission is interrupted for good", async ({
  request,
}) => {
  const server = await startToolgate();
  const post = (path, data) => request.post(`${server.url}/api${path}`, { data });
  const get = async (path) => (await request.get(`${server.url}/api${path}`)).json();
  try {
    const tools = [{ name: "build_report", behavior: { type: "mock", responses: [{ delayMs: 25_000 }] } }];
    const workspaceId = (await (await post("/workspaces", { name: "Slow", tools })).json()).id;
    const { id } = await (
      await post("/runs", { workspaceId, mode: "mission", prompt: "Build the report" })
    ).json();
    const { status, events } = await get(`/runs/${id}`);
    expect(status).toBe("waiting");
    const approve = async () =>
      (await post(`/runs/${id}/approvals/${events.at(-1).approvalId}`, { approve: true })).status();
    const starts = async () =>
      (await get(`/runs/${id}`)).events.filter(({ type }) => type === "tool-started").length;

    expect((await Promise.all(Array.from({ length: 50 }, approve))).sort()).toEqual([
      200,
      ...Array(49).fill(409),
    ]);
    await expect.poll(starts).toBe(1);
    await server.crash();
    expect(await approve()).toBe(409);
    await expect.poll(async () => (await get(`/runs/${id}`)).status, { timeout: 30_000 }).toBe("interrupted");
    expect([await approve(), await starts()]).toEqual([409, 1]);
    expect((await get("/audit")).records).toMatchObject([
      { mission_id: id, status: "interrupted", error: expect.stringContaining("will not run again") },
    ]);
  } finally {
    await server.close();
  }
});

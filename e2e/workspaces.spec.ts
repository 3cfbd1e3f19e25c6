import { Playground } from "./support/playground.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

async function fromMenu(page, item) {
  await page.getByRole("button", { name: /^Workspace:/ }).click();
  await page.getByRole("menuitem", { name: item, exact: true }).click();
  return page.getByRole("dialog");
}

test("a workspace can be created, renamed, duplicated and deleted, and its runs outlive it", async ({
  page,
  playground,
}) => {
  const named = (name) => page.getByRole("button", { name: `Workspace: ${name}`, exact: true });
  await playground.open("coding-agent");

  let dialog = await fromMenu(page, "New workspace");
  await dialog.getByLabel("Name").fill("Workshop");
  await dialog.getByLabel("Start from").selectOption("assistant");
  await dialog.getByRole("button", { name: "Create" }).click();
  await expect(named("Workshop")).toBeVisible();

  dialog = await fromMenu(page, "Rename");
  await dialog.getByLabel("Name").fill("Training");
  await page.keyboard.press("Enter");
  await expect(named("Training")).toBeVisible();

  dialog = await fromMenu(page, "Duplicate");
  await dialog.getByRole("button", { name: "Duplicate" }).click();
  await expect(named("Training copy")).toBeVisible();
  await playground.send("Calculate 6 * 7");
  await playground.expectStatus("Completed");

  await page.getByRole("link", { name: "Runs" }).click();
  const runs = page.getByRole("list", { name: "Runs" }).getByRole("link");
  await expect(runs).toHaveText([/Completed.*Calculate 6 \* 7.*Simulated model.*1 call/]);
  await expectAccessible(page);

  dialog = await fromMenu(page, "Delete");
  await dialog.getByRole("button", { name: "Delete" }).click();
  await expect(named("Coding agent")).toBeVisible();
  await page.getByRole("radio", { name: "All" }).click();
  await runs.filter({ hasText: "Calculate 6 * 7" }).filter({ hasText: "Deleted workspace" }).click();
  await expect(playground.row("Answer")).toContainText("42");
  await expectAccessible(page);
});

test("two tabs' policy changes add up, and each tab sees the other's", async ({
  page,
  context,
  playground,
  newWorkspace,
}) => {
  const id = await newWorkspace("coding-agent");
  await playground.open(id);
  const other = await context.newPage();
  await other.goto(`/?w=${id}`);
  await other.getByRole("switch", { name: "Repair names" }).check();
  await page.getByRole("radio", { name: "Bare" }).check();
  for (const tab of [page, other]) {
    await expect(tab.getByRole("switch", { name: "Repair names" })).toBeChecked();
    await expect(tab.getByRole("radio", { name: "Bare" })).toBeChecked();
  }
});

test("two tabs and a program do not overwrite each other's system prompt", async ({
  context,
  playground,
  request,
  newWorkspace,
  expectedErrors,
}) => {
  expectedErrors.push(/409/);
  const id = await newWorkspace({ tools: [{ name: "ping" }] });
  const path = `/api/workspaces/${id}`;
  const saved = async () => (await (await request.get(path)).json()).instructions;
  async function type({ page, policy }, text) {
    await policy.getByRole("button", { name: "System prompt" }).click();
    await page.getByLabel("Instructions").fill(text);
  }
  const { page } = playground;
  const other = new Playground(await context.newPage());
  await playground.open(id);
  await other.open(id);
  await type(playground, "Mine");
  await type(other, "Theirs");
  await other.page.keyboard.press("Control+s");
  await expect(page.getByRole("dialog")).toContainText(/Also changed elsewhere: system prompt.*Theirs/);
  await page.getByRole("button", { name: "Keep mine" }).click();

  // A program announces nothing, so this conflict shows only when the server refuses the save.
  await request.patch(path, { data: { edits: [{ type: "set-details", instructions: "A program's" }] } });
  await page.getByRole("button", { name: "Save", exact: true }).click();
  const question = page.getByRole("dialog", { name: "Not saved yet" });
  await expect(question).toContainText("A program's");
  await expectAccessible(page);
  await question.getByRole("button", { name: "Close" }).click();
  await expect(page.getByLabel("Instructions")).toHaveValue("Mine");
  expect(await saved()).toBe("A program's");
  await page.getByRole("button", { name: "Keep mine" }).click();
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect.poll(saved).toBe("Mine");
});

test("an error pattern is saved, and makes a mock's result a failure", async ({
  page,
  playground,
  newWorkspace,
}) => {
  const behavior = { type: "mock", responses: [{ result: "The shelf is bare." }] };
  await playground.open(
    await newWorkspace({ tools: [{ name: "check_stock", description: "Check the stock", behavior }] }),
  );
  await playground.send("Check the stock");
  await expect(playground.row("Ran: check_stock")).toBeVisible();
  await playground.expectStatus("Completed");

  await playground.policy.getByRole("button", { name: "Error patterns" }).click();
  const dialog = page.getByRole("dialog", { name: "Error patterns" });
  await dialog.getByLabel("Patterns").fill("(bare");
  await expect(dialog.getByRole("button", { name: "Save" })).toBeDisabled();
  await dialog.getByLabel("Patterns").fill("is bare");
  await dialog.getByLabel("Try a result").fill("The shelf is bare.");
  await expect(dialog).toContainText("An error, by the pattern");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(playground.policy.getByRole("button", { name: "Error patterns (1)" })).toBeVisible();
  await playground.runAgain();
  await expect(playground.row("Tool failed: check_stock")).toContainText("The shelf is bare.");
});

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

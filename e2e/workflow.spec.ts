import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "./support/test.ts";

const nodesIn = (scope) => scope.getByRole("list", { name: "Workflow graph" }).getByRole("listitem");

test("invented tools are marked and mended, and the valid workflow is downloaded", async ({
  page,
  playground,
  newWorkspace,
}) => {
  await playground.open(await newWorkspace("automations"));
  await playground.play("Three inventions at once");
  await playground.expectStatus("Completed", { timeout: 15_000 });

  const [first, second] = [playground.row("Step 1"), playground.row("Step 2")];
  await expect(nodesIn(first).filter({ hasText: /invented|no such toolkit/ })).toHaveCount(3);
  await first.getByText("Closest triggers").click();
  await expect(first.getByRole("list", { name: "Scores" })).toContainText("github.ISSUE_OPENED");
  await expect(nodesIn(second).filter({ hasText: "changed" })).toHaveCount(3);
  await expectAccessible(page);

  const saving = page.waitForEvent("download");
  await second.getByRole("button", { name: "Download" }).click();
  const { triggers, actions } = JSON.parse(readFileSync(await (await saving).path(), "utf8"));
  expect(triggers).toMatchObject([{ toolkit_slug: "github", trigger_slug: "ISSUE_OPENED" }]);
  expect(actions).toHaveLength(3);

  await page.setViewportSize({ width: 390, height: 800 });
  for (const node of await nodesIn(second).all()) {
    await node.evaluate((element) => element.scrollIntoView({ block: "center", inline: "nearest" }));
    await expect(node).toBeInViewport({ ratio: 0.99 });
  }
});

test("the other modes are in a menu behind Chat", async ({ page, playground }) => {
  await playground.open("coding-agent");
  await page.getByRole("button", { name: "Mode: Chat" }).click();
  await page.getByRole("menuitem", { name: "Workflow" }).click();
  await page.getByRole("link", { name: "See the examples in “Automations”" }).click();
  await expect(page.getByRole("button", { name: "Start here" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Mode: Workflow" })).toBeVisible();
});

test("without the pre-check the model goes in circles, and with it the same run recovers", async ({
  page,
  playground,
  newWorkspace,
}) => {
  await playground.open(await newWorkspace("automations"));
  await playground.play("Without the pre-check");
  await playground.expectStatus("Failed", { timeout: 15_000 });
  const first = playground.row("Step 1");
  await expect(first.getByText("Validation Failed", { exact: true })).toBeVisible();
  await expect(first.getByRole("list", { name: "What the model was not told" })).toContainText(
    "slack.POST_MESSAGE",
  );

  const precheck = page.getByRole("switch", { name: "Pre-check" });
  await expect(precheck).not.toBeChecked();
  await precheck.check();
  await playground.runAgain();
  await playground.expectStatus("Completed", { timeout: 15_000 });

  await precheck.uncheck();
  await playground.runAgain();
  await expect(first.getByText("Validation Failed", { exact: true })).toBeVisible();

  // An example's options end with its conversation.
  await page.getByRole("button", { name: "New conversation" }).click();
  await expect(precheck).toBeChecked();
});

test("an empty workflow fails its run, and is not said to pass anything", async ({
  playground,
  newWorkspace,
}) => {
  await playground.open(await newWorkspace("automations"));
  await playground.send("Post a message to Slack");
  await playground.expectStatus("Failed", { timeout: 15_000 });
  await expect(playground.run).toContainText("Empty workflow");
  await expect(playground.run).toContainText("Nothing to run.");
  await expect(playground.run).not.toContainText(/passed|Declined/);
});

test("a pasted workflow is checked, and its text outlasts a reload", async ({
  page,
  playground,
  newWorkspace,
}) => {
  await playground.open(await newWorkspace("automations"));
  await page.getByRole("button", { name: "Check a workflow" }).click();
  const dialog = page.getByRole("dialog", { name: "Check a workflow" });
  const check = async (name) => {
    await dialog
      .getByRole("textbox")
      .fill(`{actions: [{toolkit_slug: 'slack', action_name: '${name}', arguments: {name: 'news'}}]}`);
    await dialog.getByRole("button", { name: "Check", exact: true }).click();
  };
  await check("MAKE_CHANNEL");
  await expect(dialog.getByRole("list", { name: "Errors" })).toContainText(
    "Did you mean 'slack.CREATE_CHANNEL'",
  );
  await expect(dialog.getByRole("button", { name: "Download" })).toBeHidden();
  await expectAccessible(page);

  await page.reload();
  await expect(dialog.getByRole("textbox")).toHaveValue(/MAKE_CHANNEL/);
  await check("CREATE_CHANNEL");
  await expect(dialog.getByRole("button", { name: "Download" })).toBeVisible();
});

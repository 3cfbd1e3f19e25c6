import { expect, expectAccessible, test } from "./support/test.ts";

async function expectCorrectionInView(playground) {
  await playground.expectStatus("Completed");
  for (const label of ["Rejected: git_staus", "Ran: git_status"])
    await expect(playground.row(label)).toBeInViewport({ ratio: 0.99 });
}

test("one click from the home page shows a rejection, its suggestions, the feedback, the retry and the answer", async ({
  page,
  playground,
}) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto("/");
  await expect(page.getByRole("button", { name: "Start here" })).toBeVisible();
  const jobs = page.getByRole("navigation", { name: "Jobs" }).getByRole("link");
  await expect(jobs).toHaveText([/^Tune/, /^Teach/, /^Bring your log/]);
  await expect(jobs.last()).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await playground.play("Start here");

  const rejected = playground.row("Rejected: git_staus");
  await expect(rejected).toContainText("name gate: failed");
  await expect(rejected).toContainText("Injected: typo");
  await expect(rejected.getByRole("list", { name: "Scores" }).getByRole("button").first()).toHaveText(
    /^git_status0\.\d{3}suggested$/,
  );
  await expect(rejected.locator("ins")).toHaveText("t");
  await expect(rejected).toContainText(
    "Tool 'git_staus' does not exist.\n\nDid you mean one of these?\n  • git_status - ",
  );
  await expect(rejected.locator("[data-rail=retry]")).toBeVisible();

  const retry = playground.row("Ran: git_status");
  await expect(retry).toContainText("Mocked");
  await expectCorrectionInView(playground);
  await expect(retry).toContainText(/name gate: passed.*order gate: nothing to check/);
  await retry.getByRole("button", { name: "Retry of git_staus" }).click();
  await expect(rejected.locator("[data-row]")).toBeFocused();

  await expect(playground.row("Answer")).toContainText("Modified: src/cart.ts");
  await playground.expectStatus("Completed");
  await expect(playground.run).toContainText("Simulated model");
  await expectAccessible(page);
});

test("an invented address is rejected, looked up and corrected", async ({ playground }) => {
  await playground.open("support-desk");
  await playground.play("Start here: an invented address");

  const rejected = playground.row("Rejected: send_email");
  await expect(rejected).toContainText("values gate: failed");
  await expect(rejected).toContainText("'nadia@example.com' does not come from the user");
  await expect(rejected).toContainText("Call 'find_customer' now to look it up");
  await expect(playground.row("Ran: find_customer")).toContainText("Nadia");

  const retry = playground.row("Ran: send_email");
  await expect(retry).toContainText("values gate: passed");
  await expect(retry).toContainText("nadia.moreau@atlas.example");
  await expect(playground.row("Answer")).toContainText("I looked up the address");
  await playground.expectStatus("Completed");
});

test("the fault menu makes up an id, and the model takes the suggested one", async ({ playground }) => {
  await playground.open("support-desk");
  await playground.chooseFault("Invented value");
  await playground.send("Show order ORD-57204");

  const rejected = playground.row("Rejected: get_order");
  await expect(rejected).toContainText("Injected: invented value");
  await expect(rejected).toContainText("• ORD-57204 - seen in the user's message");
  await expect(playground.row("Ran: get_order")).toContainText("ORD-57204");
  await playground.expectStatus("Completed");
});

test("with nothing similar, the model is sent the tools by group", async ({ playground }) => {
  await playground.open("coding-agent");
  await playground.play("Nothing similar");
  const rejected = playground.row(/^Rejected/);
  await expect(rejected).toContainText("git: git_status, git_commit, git_add, git_diff");
  await expect(rejected).not.toContainText("Did you mean");
  await expect(playground.row("Ran: run_tests")).toBeVisible();
});

test("a failed tool is fed back, and the model recovers", async ({ playground }) => {
  await playground.open("coding-agent");
  await playground.play("A tool that fails");
  await expect(playground.row("Tool failed: read_file")).toContainText(
    "Tool execution failed: read_file\nError details: file not found: settings.json",
  );
  await expect(playground.row("Ran: search_files")).toContainText("In answer to read_file");
  await expect(playground.row("Ran: read_file")).toBeVisible();
  await playground.expectStatus("Completed");
});

test("running again shows what a policy change does", async ({ page, playground, newWorkspace }) => {
  await playground.open(await newWorkspace("coding-agent"));
  await playground.play("Start here");
  await playground.expectStatus("Completed");

  await playground.policy.getByRole("slider", { name: "Threshold slider", exact: true }).press("End");
  await playground.runAgain();
  await expect(playground.run).toContainText(/threshold 0\.\d+ → 1/);
  await expect(playground.row("Rejected: git_staus")).toContainText("Available tools:");
  await playground.expectStatus("Completed");

  await playground.policy.getByRole("switch", { name: "Name", exact: true }).uncheck();

  await playground.runAgain();
  await expect(playground.row("Tool failed: git_staus").first()).toContainText("name gate: off");

  await page.reload();
  await expect(playground.runs).toHaveCount(3);
  await expect(playground.runs.first()).toContainText("Did you mean one of these?");
  await expect(playground.policy.getByRole("spinbutton", { name: "Threshold", exact: true })).toHaveValue(
    "1",
  );
});

test("running an earlier message again discards the later ones", async ({ page, playground }) => {
  await playground.open("coding-agent");
  for (const prompt of ["Show the git status", "Run the tests"]) {
    await playground.send(prompt);
    await playground.expectStatus("Completed");
  }
  await playground.runs.first().getByRole("button", { name: "Run again" }).click();
  await expect(playground.run).toContainText("the same policy, model and options");
  await playground.expectStatus("Completed");
  await expect(playground.runs.first()).toContainText("Replaced by a rerun");
  await expect(playground.runs.nth(1).locator("footer")).toContainText("Discarded");
  await expect(playground.runs.nth(1)).not.toContainText("Completed");
  await expectAccessible(page);

  const dialog = await playground.openModelDialog("Simulated");
  await dialog.getByLabel("Seed").fill("7");
  await dialog.getByRole("button", { name: /^Use/ }).click();
  await playground.runAgain();
  await expect(playground.run).toContainText("seed 0 → 7");
  await expect(playground.run).not.toContainText("the same policy");
});

test("the conversation and its waiting approval are there on coming back", async ({
  page,
  playground,
  newWorkspace,
}) => {
  const goTo = (name) =>
    page.getByRole("navigation", { name: "Screens" }).getByRole("link", { name }).click();
  const approve = page.getByRole("button", { name: "Approve", exact: true });
  await playground.open(await newWorkspace("coding-agent"));
  await playground.play(/^Approval/);
  await expect(playground.runs).toHaveCount(1);
  await goTo("Runs");
  await expect(page).toHaveURL(/\/runs/);
  await page.reload();
  await goTo("Playground");
  await expect(approve).toBeInViewport();

  await page.getByRole("button", { name: "New conversation" }).click();
  await goTo("Runs");
  await expect(page).toHaveURL(/\/runs/);
  await goTo("Playground");
  const waiting = page.getByRole("region", { name: "Waiting runs" });
  await expect(waiting).toContainText("needs an approval");
  await waiting.getByRole("link", { name: "Open" }).click();
  await approve.click();
  await playground.expectStatus("Completed");
});

test("an edited template is what the model is sent", async ({ page, playground, newWorkspace }) => {
  await playground.open(await newWorkspace("coding-agent"));
  await playground.policy.getByRole("button", { name: "Feedback templates" }).click();
  await page.getByLabel("What the model is sent").fill("No {name} here. Try:\n{suggestions}");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save" }).click();
  await playground.play("Start here");
  await expect(playground.inspector.getByRole("list", { name: "Messages" })).toContainText(
    "No git_staus here. Try:",
  );
});

test("a fault of your choice hits your own prompt, and the calculator calculates", async ({ playground }) => {
  await playground.open("assistant");
  await playground.chooseFault("Broken JSON");
  await playground.send("Calculate 17 * 23");
  await expect(playground.run).toContainText("Intent: calculation");
  await expect(playground.row("Rejected: calculate")).toContainText("arguments gate: failed");
  await expect(playground.row("Answer")).toContainText("391");
});

test("a call that needs approval runs only once it is approved", async ({ page, playground }) => {
  await playground.open("coding-agent");
  await playground.play(/^Approval/);
  await playground.expectStatus("Waiting for you");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Deny" }).click();
  await expect(playground.row("Denied: execute_command")).toBeVisible();
  await playground.expectStatus("Completed");

  await playground.runAgain();
  await page.getByRole("button", { name: "Approve", exact: true }).click();
  await expect(playground.row("Approved and ran: execute_command")).toBeVisible();
});

test("the inspector follows the arrow keys, and checks an edited call", async ({ page, playground }) => {
  await playground.open("coding-agent");
  await playground.play("Start here");
  await playground.expectStatus("Completed");
  const { inspector } = playground;

  await playground.row("Step 1").getByRole("button").click();
  await expect(inspector).toContainText("1 of 3");
  await expect(inspector.getByRole("list", { name: "Messages" }).getByRole("heading")).toHaveText([
    "system",
    "user",
  ]);

  await page.keyboard.press("ArrowDown");
  await expect(inspector).toContainText("Before the fault");
  await inspector.getByRole("tab", { name: "Edit and check" }).click();
  const verdict = inspector.getByRole("region", { name: "Verdict" });
  await expect(verdict).toContainText("Rejected");
  await inspector.getByLabel("Tool name").fill("read_file");
  await expect(verdict).toContainText("missing required parameter 'path'");
  await inspector.getByLabel("Arguments", { exact: true }).fill("{'path': 'a.txt'}");
  await expect(verdict).toContainText("Accepted");
  await expect(verdict).toContainText("Read single quotes as double quotes");
  await expectAccessible(page);
});

test("on a phone the correction is in view, and the policy and the inspector open as sheets", async ({
  page,
  playground,
}) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await playground.open("coding-agent");
  await playground.play("Start here");
  await expectCorrectionInView(playground);
  const rejected = playground.row("Rejected: git_staus");
  await rejected.getByRole("button", { name: /Did you mean one of these\? • git_status/ }).click();
  await expect(rejected.getByRole("list", { name: "Scores" })).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  const step = playground.row("Step 2").getByRole("button");
  await step.click();
  await expect(page.getByRole("dialog", { name: "Inspector" })).toContainText(
    "Tool 'git_staus' does not exist.",
  );
  await page.keyboard.press("Escape");
  await expect(step).toBeFocused();

  await page.getByRole("button", { name: "Policy" }).click();
  await expect(
    page
      .getByRole("dialog", { name: "Policy" })
      .getByRole("slider", { name: "Threshold slider", exact: true }),
  ).toBeVisible();
  await expectAccessible(page);
});

import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "./support/test.ts";

const region = (page, name) => page.getByRole("region", { name, exact: true });

test("one click compares four kinds of feedback on the same wrong name", async ({ page, newWorkspace }) => {
  await page.goto(`/compare?w=${await newWorkspace("coding-agent")}`);
  await page.getByRole("button", { name: /Four kinds of feedback/ }).click();
  await expect(region(page, "Layered suggestions").getByText("Recovered", { exact: true })).toBeVisible();
  await page.reload();
  for (const label of ["Bare error", "Full list", "Sequence suggestions", "Layered suggestions"]) {
    await expect(region(page, label)).toContainText("find_files");
    await expect(region(page, label)).toContainText("Simulated model");
  }
  await expect(region(page, "Bare error")).toContainText("Not recovered");
  await expect(region(page, "Sequence suggestions")).toContainText("Threshold 0.4.");
  await expect(region(page, "Bare error").getByRole("list", { name: "Scores" })).toHaveCount(0);
  await expect(region(page, "Bare error").getByRole("link", { name: "Open run" })).toHaveAttribute(
    "href",
    /^\/runs\/run/,
  );
  await expectAccessible(page);

  await page.getByLabel("Prompt", { exact: true }).fill("Run the tests");
  await expect(page.getByLabel("Expected tools")).toHaveValue("");
  await page.getByLabel("Expected tools").fill("run_tests");
  await page.getByLabel("Policy of column 1").selectOption("none");
  await page.getByRole("button", { name: "Compare", exact: true }).click();
  await expect(region(page, "No validator")).toContainText("no such tool");
  await expect(region(page, "No validator")).not.toContainText("find_files");
});

test("a batch from a CSV file gives figures that open their runs", async ({ page, newWorkspace }) => {
  await page.goto(`/compare?view=batch&w=${await newWorkspace("coding-agent")}`);
  await expect(page.getByText("60 prompts, 60 with expected tools")).toBeVisible();
  await page.getByLabel("Prompts").fill("Run the tests -> run_test");
  await expect(page.getByText("Line 1: 'run_test' is not a tool")).toBeVisible();
  const buffer = Buffer.from("Prompt;Expected\r\nRead src/cart.ts;read_file\r\n=Run the tests;run_tests\r\n");
  await page.locator("input[type=file]").setInputFiles({ name: "prompts.csv", mimeType: "text/csv", buffer });
  await page.getByRole("button", { name: "Start 8 runs" }).click();
  await expect(page.getByText("8 of 8 runs")).toBeVisible({ timeout: 20_000 });
  await expectAccessible(page);

  await page.getByRole("button", { name: "Export CSV" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "Every run" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain(
    `"'=Run the tests",run_tests,Bare error,simulated,true,namespace,true`,
  );

  await region(page, "Recovery rate")
    .getByRole("button", { name: /Layered.*2 of 2/ })
    .click();
  await expect(
    page.getByRole("heading", { name: /Recovery rate of Layered suggestions: 2 runs/ }),
  ).toBeVisible();
  await page.getByRole("button", { name: "Read src/cart.ts" }).click();
  await expect(region(page, "Layered suggestions").getByRole("list", { name: "Timeline" })).toContainText(
    "read_file",
  );
});

test("a batch is cancelled and resumed", async ({ page, newWorkspace }) => {
  const tools = [{ name: "take_nap", behavior: { type: "mock", responses: [{ delayMs: 600_000 }] } }];
  await page.goto(`/compare?view=batch&w=${await newWorkspace({ tools })}`);
  await page.getByRole("button", { name: "Start 4 runs" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Resume" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("status").filter({ hasText: "Cancelled" })).toBeVisible();
});

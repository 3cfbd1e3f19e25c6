import { exportRun } from "../lib/contract/run-file.ts";
import {
  CONFIG,
  callOf,
  ended,
  manyCalls,
  nameAt,
  recordOf,
  stepOf,
} from "../scripts/bench/support/recorded.ts";
import { expect, test } from "./support/test.ts";

test("a long run folds its middle, and every part of it can be reached", async ({
  page,
  request,
  newWorkspace,
}) => {
  const [proposed, ...settled] = callOf(4, "retry", nameAt(61));
  const answer = Array.from({ length: 160 }, (_, place) => `Paragraph **${place}** of the report.`).join(
    "\n\n",
  );
  const events = [
    ...manyCalls(1_200),
    ...stepOf(4),
    { ...proposed, retryOf: "call_61" },
    ...settled,
    ...stepOf(5, answer),
    ended(),
  ];
  const imported = await request.post(`/api/run-imports?workspaceId=${await newWorkspace(CONFIG)}`, {
    data: exportRun(recordOf(events)),
  });
  const [{ id }] = (await imported.json()).runs;
  const row = (key) => page.locator(`[id="${id}-${key}"]`);

  await page.goto(`/runs/${id}?at=${id}-2.60`);
  await expect(row("2.60")).toHaveAttribute("aria-current", "true");
  await expect(row("1.30")).toHaveCount(0);
  const fold = page.getByRole("button", { name: "Step 1, calls 25 to 49 2 rejected or failed" });
  await row("1.24").press("ArrowDown");
  await expect(fold).toBeFocused();
  await fold.press("Enter");
  await expect(row("1.30")).toBeVisible();
  await fold.press("Enter");
  await expect(row("1.30")).toHaveCount(0);

  await page.getByRole("button", { name: /^Retry of/ }).click();
  await expect(row("1.62")).toBeFocused();

  const answered = page.getByRole("listitem", { name: "Answer" });
  await answered.getByText("Paragraph **90**").evaluate((piece) => piece.scrollIntoView());
  await expect(answered.locator("strong", { hasText: "90" })).toBeAttached();
});

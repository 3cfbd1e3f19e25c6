import cases from "../lib/samples/field/cases.json" with { type: "json" };
import catalogs from "../lib/samples/field/catalogs.json" with { type: "json" };
import { createValidator } from "../lib/validator/index.ts";
import { dragTo, lineOf } from "./support/lab.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

const LABELS = ["Right", "Misleading", "Missed", "Rightly silent"];

/** Each field report's outcome, straight from the library: nothing of the lab is used. */
function outcomesUnder(policy) {
  return cases.map(({ called, expected, catalog, arguments: given }) => {
    const [first] = createValidator({ tools: catalogs[catalog], policy }).suggest(called, {
      arguments: given,
    });
    if (first) return expected.includes(first.name) ? "Right" : "Misleading";
    return expected.length > 0 ? "Missed" : "Rightly silent";
  });
}

async function expectCounts(page, policy) {
  const [saved, tried] = [outcomesUnder({}), outcomesUnder(policy)];
  const counts = LABELS.map((label) => String(tried.filter((outcome) => outcome === label).length));
  await expect(page.getByRole("region", { name: "Outcomes", exact: true }).locator("data")).toHaveText(
    counts,
  );
  const flips = tried.filter((outcome, place) => outcome !== saved[place]).length;
  await expect(page.getByRole("tab", { name: "Flipped" })).toHaveText(`Flipped ${flips}`);
  return flips;
}

test("dragging the threshold changes the counts and the flips, and the view is in the address", async ({
  page,
}) => {
  await page.goto("/tune?w=coding-agent");
  await expect(lineOf(page)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("checkbox", { name: "Synthetic" }).click();
  expect(await expectCounts(page, {})).toBe(0);

  await dragTo(page, 0.8);
  expect(await expectCounts(page, { threshold: 0.8 })).toBeGreaterThan(5);
  await page.mouse.up();
  await expect(page).toHaveURL(/threshold=0\.8/);
  await page.reload();
  await expectCounts(page, { threshold: 0.8 });

  await page.getByRole("list", { name: "Flipped cases" }).getByRole("button").first().click();
  const details = page.getByRole("complementary", { name: "Details" });
  await expect(details).toContainText("model-labelled");
  await expect(details.getByRole("list", { name: "Scores" })).toBeVisible();
  await expect(details).toContainText("Available tools:");
  await expectAccessible(page);

  await lineOf(page).press("PageDown");
  await expectCounts(page, { threshold: 0.7 });

  await page.getByRole("combobox", { name: "Scorer" }).selectOption("sequence");
  await expectCounts(page, { scorer: "sequence" });
  await page.getByRole("button", { name: /^Threshold 0\.6, boost 0\.1:/ }).click();
  await expectCounts(page, { scorer: "sequence", threshold: 0.6, substringBoost: 0.1 });
  await expect(details.getByRole("list", { name: "Picked cases" })).toContainText("Misleading");
  await expectAccessible(page);
});

test("a miss from a run is labelled, auto-tune is applied, and the next chat changes", async ({
  page,
  playground,
  request,
  newWorkspace,
}) => {
  const id = await newWorkspace("coding-agent");
  await request.patch(`/api/workspaces/${id}`, {
    data: { edits: [{ type: "patch-policy", patch: { scorer: "levenshtein", threshold: 0.99 } }] },
  });
  await playground.open(id);
  await playground.play("Start here");
  await playground.expectStatus("Completed");
  const rejected = playground.row("Rejected: git_staus");
  await expect(rejected).toContainText("Available tools:");
  await rejected.getByRole("button", { name: "Keep as a case" }).click();
  await rejected.getByRole("button", { name: "Label it git_status" }).click();
  const conversation = page.url();

  await page.getByRole("link", { name: "Tune", exact: true }).click();
  await expect(page.getByRole("checkbox", { name: "Your cases 1" })).toBeChecked();
  await page.getByRole("tab", { name: "Auto-tune" }).click();
  const others = page.getByRole("switch", { name: "Try the other scorers too" });
  await others.click();
  await expect(others).toBeChecked();
  await page.getByRole("button", { name: "Find the best threshold" }).click();
  const result = page.getByRole("region", { name: "Auto-tune result" });
  await expect(result).toContainText("with layered");
  await expect(result).toContainText("each of 265 cases was judged by a threshold fitted without it");
  await expect(result.getByRole("row", { name: "Misleading" })).toContainText(/%–\d/);
  const threshold = Number(await lineOf(page).getAttribute("aria-valuenow"));
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByText("Applied. The next chat uses this policy.")).toBeVisible();

  await page.getByRole("button", { name: "Find the best threshold" }).click();
  await expect(result).toContainText("Keep the saved policy");

  await page.goto(conversation);
  await playground.runAgain();
  await expect(playground.run).toContainText(`threshold 0.99 → ${threshold}`);
  await expect(playground.run).toContainText(/Before: .*suggested nothing.*Now: .*suggested git_status/);
  await expect(playground.row("Rejected: git_staus")).toContainText(
    "Did you mean one of these?\n  • git_status",
  );
});

test("sliders and typed numbers reach the address, and Back undoes a drag", async ({ page }) => {
  await page.goto("/tune?w=coding-agent&sets=field");
  await expect(page.getByText("114 from field reports (in-sample")).toBeVisible();
  await page.getByRole("slider", { name: "Threshold slider" }).press("End");
  await expect(page).toHaveURL(/threshold=1(?:&|$)/);
  await page.getByRole("spinbutton", { name: "Threshold" }).fill("0.6");
  await expectCounts(page, { threshold: 0.6 });

  await dragTo(page, 0.8);
  await page.mouse.up();
  await expect(page).toHaveURL(/threshold=0\.8/);
  const row = page.getByRole("list", { name: "Flipped cases" }).getByRole("button").nth(1);
  await row.press("Enter");
  await expect(page.getByRole("button", { name: "Back to the list" })).toBeFocused();
  await page.goBack();
  await expect(row).toBeFocused();
  await page.goBack();
  await expectCounts(page, { threshold: 0.6 });
});

test("an intent is tuned on cases from its own tools, and a bar under the line can be clicked", async ({
  page,
}) => {
  await page.goto("/tune?w=coding-agent");
  await page.getByLabel("Show and tune").selectOption("review");
  await expect(page.getByRole("region", { name: "Top scores under the intent review" })).toBeVisible();
  await dragTo(page, 0.97);
  await page.mouse.up();
  await expect(page).toHaveURL(/t\.review=0\.97/);
  await expect(page).not.toHaveURL(/threshold=/);
  await lineOf(page).click();
  await expect(page.getByRole("complementary", { name: "Details" })).toContainText("score 0.96 to 0.98");
});

test("any name can be probed, and auto-tune says when it has too few cases", async ({ page }) => {
  await page.goto("/tune?w=coding-agent&sets=synthetic&synthetic=12&panel=probe");
  await page.getByLabel("Any name").fill("repo_browser.search");
  await expect(page.getByRole("complementary", { name: "Details" })).toContainText(
    "Did you mean one of these?\n  • search_files",
  );
  await page.getByRole("tab", { name: "Auto-tune" }).click();
  await page.getByRole("button", { name: "Find the best threshold" }).click();
  await expect(page.getByText("Too few cases")).toBeVisible();
});

test("long scoring shows its progress, and can be cancelled and resumed", async ({ page, newWorkspace }) => {
  const tools = Array.from({ length: 3000 }, (_, index) => ({
    name: `get_record_${index.toString(36)}_details`,
  }));
  await page.goto(`/tune?w=${await newWorkspace({ tools })}&synthetic=10000`);
  await expect(page.getByRole("progressbar", { name: "Scoring" })).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("Scoring was cancelled")).toBeVisible();
  await page.getByRole("button", { name: "Resume" }).click();
  await expect(page.getByRole("progressbar", { name: "Scoring" })).toBeVisible();
});

test("Tune asks before it overwrites another tab's policy, and claims nothing after Discard", async ({
  page,
  context,
  newWorkspace,
}) => {
  const id = await newWorkspace({ tools: [{ name: "read_file" }], policy: { threshold: 0.99 } });
  const other = await context.newPage();
  const button = (name, tab = page) => tab.getByRole("button", { name, exact: true });
  await page.goto(`/tune?w=${id}&sets=field&panel=auto`);
  await button("Find the best threshold").click();
  await expect(page.getByText("The line was moved there.")).toBeVisible();
  await button("Discard").click();
  await expect(page.getByText("The line was moved there.")).toBeHidden();
  await button("Move the line there").click();

  await other.goto(`/tune?w=${id}&threshold=0.9&count=1`);
  await button("Apply", other).click();
  await expect(page.getByText("Also changed elsewhere: threshold.")).toBeVisible();
  await expect(button("Apply")).toBeDisabled();
  await button("Keep mine").click();
  await button("Apply").click();
  await expect(page.getByText("Applied.")).toBeVisible();
  await expect(other.getByText("This is the saved policy.")).toBeVisible();
  await expect(page.getByRole("spinbutton", { name: "Suggestions" })).toHaveValue("1");

  await lineOf(page).press("PageUp");
  await button("Discard").click();
  await expect(page.getByText("This is the saved policy.")).toBeVisible();
});

test("a rate is given for the user's own cases alone", async ({ page, newWorkspace }) => {
  const id = await newWorkspace("coding-agent");
  const outcomes = page.getByRole("region", { name: "Outcomes", exact: true });
  await page.goto(`/tune?w=${id}`);
  await expect(outcomes).toContainText("Practice cases, not your model's: 150 synthetic, 114 from field");
  await expect(outcomes).not.toContainText("%");

  const cases = [
    { called: "git_staus", expected: ["git_status"], origin: "typed" },
    { called: "raed_file", expected: ["run_tests"], origin: "typed" },
  ];
  await page.request.post(`/api/workspaces/${id}/cases`, { data: { cases } });
  await page.reload();
  await expect(outcomes).toContainText("1 of your 2 cases is right or rightly silent. A rate needs 30.");
});

test("no suggestion is counted when the feedback style sends none", async ({ page, newWorkspace }) => {
  await page.goto(
    `/tune?w=${await newWorkspace({ tools: [{ name: "read_file" }], policy: { feedback: "list" } })}`,
  );
  await expect(page.getByText("The model is sent no suggestions")).toBeVisible();
  await expect(
    page.getByRole("region", { name: "Outcomes", exact: true }).locator("data").first(),
  ).toHaveText("0");
});

test("the CSV has the workspace's own cases, labelled or not, and no others", async ({
  page,
  newWorkspace,
}) => {
  const id = await newWorkspace({ tools: [{ name: "read_file" }] });
  const cases = [
    { called: "raed_file", expected: ["read_file"] },
    { called: "open_it", expected: null },
  ];
  await page.request.post(`/api/workspaces/${id}/cases`, { data: { cases } });
  await page.goto(`/tune?w=${id}`);
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("dialog").getByText("Cases as CSV").click();
  await expect(page.getByRole("dialog")).toContainText("This workspace's 2 cases");
  await expect(page.getByRole("dialog")).toContainText("open_it");
  await expect(page.getByRole("dialog")).not.toContainText("synthetic");
});

test("a value threshold is dragged, cases flip, and it is applied", async ({
  page,
  request,
  newWorkspace,
}) => {
  const id = await newWorkspace("support-desk");
  await page.goto(`/tune?w=${id}`);
  await page.getByRole("radio", { name: "Values" }).click();
  await expect(page).toHaveURL(/subject=values/);
  await expect(page.getByText("Practice cases, not your model's")).toBeVisible();
  await expect(lineOf(page)).toHaveAttribute("aria-valuenow", "0.5");
  await expect(page.getByRole("combobox", { name: "Scorer" })).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole("radio", { name: "Cases" }).click();
  await page.getByRole("button", { name: "Import" }).click();
  await page.getByRole("textbox", { name: "Cases to import" }).fill(`invented,parameter,known
nadia@example.com,to,From nadia.moreau@atlas.com
kofi.abara@example.com,to,From kofi.abara@atlas.com
lena.ito@atlas.com,to,From lena.ita@atlas.com`);
  await page.getByRole("button", { name: "Import 3 cases" }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  for (const [key, label] of [
    ["1", "nadia.moreau@atlas.com"],
    ["1", "kofi.abara@atlas.com"],
    ["0", "no value"],
  ]) {
    await page.keyboard.press(key);
    await expect(page.getByRole("status").filter({ hasText: `→ ${label}` })).toBeVisible();
  }
  await expect(page.getByText("Saving…")).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole("radio", { name: "Lab" }).click();
  await page.getByRole("checkbox", { name: "Synthetic" }).click();
  const counts = page.getByRole("region", { name: "Outcomes", exact: true }).locator("data");
  await expect(counts).toHaveText(["2", "1", "0", "0"]);
  await dragTo(page, 0.85);
  await expect(counts).toHaveText(["1", "0", "1", "1"]);
  await page.mouse.up();
  await expect(page).toHaveURL(/valueThreshold=0\.85/);
  const flipped = page.getByRole("list", { name: "Flipped cases" }).getByRole("button");
  await expect(flipped).toHaveText([
    /nadia@example.com.*Right.*Missed/,
    /lena.ito.*Misleading.*Rightly silent/,
  ]);
  await flipped.first().click();
  await expect(page.getByRole("complementary", { name: "Details" })).toContainText("Do not make one up");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByText("Applied. The next chat uses this policy.")).toBeVisible();
  const { policy } = await (await request.get(`/api/workspaces/${id}`)).json();
  expect([policy.valueThreshold, policy.threshold]).toEqual([0.85, undefined]);
  await page.getByRole("button", { name: "History" }).click();
  await expect(page.getByRole("dialog")).toContainText("value threshold 0.5 → 0.85");
});

test("an invented value is kept from the timeline, with the label that its retry proposes", async ({
  page,
  playground,
  newWorkspace,
}) => {
  await playground.open(await newWorkspace("support-desk"));
  await playground.play("An invented address");
  await playground.expectStatus("Completed");
  await playground.run.getByRole("button", { name: "Keep as a case" }).click();
  await playground.run.getByRole("button", { name: "Label it no value" }).click();
  await expect(playground.run).toContainText("Kept as a case, labelled no value");
  await playground.run.getByRole("link", { name: "Open in Tune" }).click();
  await expect(page.getByRole("radio", { name: "Values" })).toBeChecked();
  await expect(page.getByRole("checkbox", { name: "No value" })).toBeChecked();
  await page.getByRole("radio", { name: "Names" }).click();
  await expect(page.getByText("No cases of your own yet")).toBeVisible();
});

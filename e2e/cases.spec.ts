import { readFile } from "node:fs/promises";
import { Cases } from "./support/cases.ts";
import { expect, expectAccessible, holdSaves, test } from "./support/test.ts";

const tools = [
  { name: "read_file", description: "Read one file" },
  { name: "read_files", description: "Read several files" },
  { name: "deploy", description: "Ship to production" },
];

test("a rejection is kept, labelled and made an alias from its run", async ({
  page,
  playground,
  newWorkspace,
}) => {
  const cases = new Cases(page, await newWorkspace("coding-agent"));
  await playground.open(cases.workspaceId);
  await playground.play("A typo");
  await playground.expectStatus("Completed");
  const row = playground.row("Rejected: git_staus");
  await row.getByRole("button", { name: "Keep as a case" }).click();
  await row.getByRole("button", { name: "Label it git_status" }).click();
  await row.getByRole("button", { name: "Make it an alias of git_status" }).click();
  await expect
    .poll(async () => (await cases.saved()).tools.find(({ name }) => name === "git_status").aliases)
    .toContain("git_staus");

  await page.reload();
  await expect(row).toContainText("Kept as a case, labelled git_status");
  await row.getByRole("link", { name: "Open in Tune" }).click();
  await expect(cases.selected).toContainText(/git_staus.*git_status.*Simulated/);
});

test("your own catalog has examples, whose misses become cases in one click", async ({
  page,
  playground,
  newWorkspace,
}) => {
  const cases = new Cases(page, await newWorkspace({ tools }));
  for (const example of ["Start here", "A made-up namespace"]) {
    await playground.open(cases.workspaceId);
    await playground.play(example);
    await playground.expectStatus("Completed");
  }
  await cases.open();
  await page.getByRole("button", { name: "Add 2 from runs" }).click();
  await expect(cases.rows).toHaveCount(2);
  await expect(page.getByRole("button", { name: /from runs/ })).toBeHidden();

  await cases.rows.last().click();
  await cases.press("0");
  await expect(cases.rows.first()).toHaveAttribute("aria-selected", "true");

  await page.goto(`/tune?w=${cases.workspaceId}&threshold=0.6`);
  await page.getByRole("button", { name: "1 case of yours needs a label" }).click();
  await expect(page).toHaveURL(/threshold=0\.6.*view=cases/);
});

test("cases are labelled, deleted and restored by keyboard", async ({ page, newWorkspace }) => {
  const cases = new Cases(page, await newWorkspace({ tools, policy: { scorer: "levenshtein" } }));
  await cases.seed([
    { called: "old", expected: ["gone"] },
    { called: "depoly" },
    { called: "raed_file" },
    { called: "send_fax" },
    { called: "release", proposed: "deploy" },
    { called: "publish" },
  ]);
  await cases.open();
  await expect(cases.rows.last()).toContainText(/old.*Not in the catalog/);
  await expectAccessible(page);

  await cases.press("1", "Shift+Digit1", "Shift+Digit2", "j", "0", "Enter", "t");
  await page.keyboard.type("ship");
  await cases.press("Enter", "x");
  const labelled = {
    depoly: ["deploy"],
    raed_file: ["read_file", "read_files"],
    send_fax: [],
    release: ["deploy"],
  };
  await cases.expectSaved({ ...labelled, publish: ["deploy"] });

  await cases.press("u", "u");
  await cases.expectSaved({ ...labelled, publish: null, old: ["gone"] });
  await expect(cases.selected).toContainText(/publish.*Unlabelled/);

  await page.getByLabel("Show").selectOption("flagged");
  await page.getByRole("button", { name: "Delete 1" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await cases.expectSaved({ ...labelled, publish: null });
});

test("an import is previewed, merged and undone; a typed case is added", async ({ page, newWorkspace }) => {
  const cases = new Cases(page, await newWorkspace({ tools }));
  await cases.open();
  await page.getByRole("button", { name: "New case" }).click();
  await page.getByLabel("Wrong name").fill("depoly");
  await page.getByRole("checkbox", { name: "No tool" }).check();
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await cases.expectSaved({ depoly: [] });

  await page.getByRole("button", { name: "Import" }).click();
  const dialog = page.getByRole("dialog", { name: "Import cases" });
  await dialog
    .getByLabel("Cases to import")
    .fill("Wrong name;Expected\ndepoly;deploy\ncat;read_file\n;deploy");
  await dialog.getByLabel("Replace the label").check();
  await expect(dialog).toContainText("1 new case; 1 repeat merged, updating 1 case; 1 skipped.");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Import 2 cases" }).click();
  await cases.expectSaved({ depoly: ["deploy"], cat: ["read_file"] });
  await page.getByRole("button", { name: "Undo" }).click();
  await cases.expectSaved({ depoly: [] });
});

test("a policy is reverted from its history, and exported", async ({ page, newWorkspace }) => {
  const policy = { scorer: "sequence", threshold: 0.5 };
  const cases = new Cases(page, await newWorkspace({ tools, policy }));
  await page.request.post(`${cases.path}/policy-versions`, {
    data: { patch: { threshold: 0.9 }, note: "Stricter" },
  });
  await page.goto(`/tune?w=${cases.workspaceId}`);
  await page.getByRole("button", { name: "History" }).click();
  await expect(page.getByRole("listitem", { name: "Version 2" })).toContainText(
    /In force.*Stricter.*0\.5.* → 0\.9/,
  );
  await page.getByRole("button", { name: "Revert to version 1" }).click();
  await expect(page.getByRole("listitem", { name: "Version 3" })).toContainText("In force");
  await expectAccessible(page);
  await cases.press("Escape");

  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("radio", { name: "Regression file" }).check();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download" }).click(),
  ]);
  const file = JSON.parse(await readFile(await download.path(), "utf8"));
  expect(file).toMatchObject({ format: "toolgate-cases", version: 1, policy, tools });
  expect(file.cases.length).toBeGreaterThan(0);
});

test("a label shows as pending until it is saved, and takes its alias with it", async ({
  page,
  newWorkspace,
}) => {
  const cases = new Cases(page, await newWorkspace({ tools }));
  const aliases = async () => (await cases.saved()).tools[2].aliases;
  await cases.seed([{ called: "depoly" }]);
  await cases.open();
  const release = await holdSaves(page, `**${cases.path}/cases`);
  await cases.press("1");
  await expect(cases.selected).toContainText(/deploy.*Saving…/);
  release();
  await expect(page.getByText("Saving…")).toHaveCount(0);

  await cases.press("a");
  await expect.poll(aliases).toEqual(["depoly"]);
  await cases.press("c");
  await expect.poll(aliases).toBeUndefined();
  await cases.press("u");
  await expect.poll(aliases).toEqual(["depoly"]);
  await cases.press("u");
  await expect.poll(aliases).toBeUndefined();
  await cases.expectSaved({ depoly: null });
});

test("a label that someone else set meanwhile is not overwritten unasked", async ({
  page,
  newWorkspace,
  expectedErrors,
}) => {
  expectedErrors.push(/409/);
  const cases = new Cases(page, await newWorkspace({ tools }));
  await cases.seed([{ called: "depoly" }]);
  await cases.open();
  await cases.seed([{ called: "depoly", expected: ["read_file"] }]);
  await cases.press("1");
  await page
    .getByRole("dialog", { name: "Not saved yet" })
    .getByRole("button", { name: "Use theirs" })
    .click();
  await expect(cases.selected).toContainText("read_file");
  await cases.expectSaved({ depoly: ["read_file"] });
});

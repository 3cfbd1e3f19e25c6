import { Intents } from "./support/intents.ts";
import { closeTab, expect, expectAccessible, test } from "./support/test.ts";

const toolsNamed = (...names) => names.map((name) => ({ name }));
const stored = async (request, id) => (await request.get(`/api/workspaces/${id}`)).json();

test("rules are written, tried, reordered and deleted", async ({ page, newWorkspace, request }) => {
  const id = await newWorkspace({ tools: toolsNamed("git_status", "git_diff", "compile") });
  const intents = new Intents(page);
  await intents.open(id);
  await intents.addRule({ name: "git", keywords: ["diff"], tools: ["git_*"], onViolation: "retry" });
  await intents.addRule({ name: "build", keywords: ["c++", "größe"], tools: ["compil"] });

  const message = "Diff the C++ Größe, not Dateigröße";
  await intents.try(message);
  await expect(intents.tester.locator("[data-mark=winner]")).toHaveText(["Diff"]);
  await expect(intents.tester.locator("[data-mark=shadowed]")).toHaveText(["C++", "Größe"]);
  await expect(intents.tester.getByRole("status", { name: "Result" })).toContainText(
    /gitWins.*git_diff.*buildShadowed/,
  );
  await intents.tester.getByRole("button", { name: "Save as a test" }).click();
  await expect(intents.tester).toContainText("1 passing");

  await page.getByRole("button", { name: "Move build up" }).click();
  await expect(intents.tester).toContainText("Expected git, got build");
  await expectAccessible(page);

  await intents.show("Warnings");
  await page.getByRole("button", { name: "Use compile" }).click();
  await expect.poll(async () => (await stored(request, id)).intents[0].allowedTools).toEqual(["compile"]);
  const data = {
    ...(await stored(request, id)),
    call: { name: "git_diff" },
    context: { objective: message },
  };
  expect(await (await request.post("/api/validate", { data })).json()).toMatchObject({ gate: "intent" });

  await intents.show("List");
  await intents.rule("git").getByTitle("Drag to reorder").dragTo(intents.rule("build"));
  await expect(intents.tester).toContainText("1 passing");
  await page.getByRole("button", { name: "More for git" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await expect(intents.rule("git")).toBeHidden();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(intents.rule("git")).toBeVisible();
});

test("saved messages go red while typing, and follow a rename", async ({ page, newWorkspace }) => {
  const intents = new Intents(page);
  await intents.open(await newWorkspace("assistant"));
  await intents.edit("extraction");
  await intents.editor.getByRole("textbox", { name: "Keywords" }).fill("python");
  await expect(intents.tester).toContainText("Expected search, got extraction");
  await intents.editor.getByRole("textbox", { name: "Keywords" }).fill("");

  await intents.editor.getByRole("textbox", { name: "Pattern 3" }).fill("(?=x)");
  await intents.editor.getByRole("button", { name: "Save rule" }).click();
  await expect(intents.editor).toContainText("RE2 has no lookaround");
  await expectAccessible(page);
  await intents.editor.getByRole("button", { name: "Remove pattern 3" }).click();

  await intents.editor.getByLabel("Name", { exact: true }).fill("scraping");
  await intents.save();
  await expect(page.getByRole("button", { name: "Edit scraping" })).toBeFocused();
  await page.reload();
  await expect(intents.tester).toContainText("9 passing");
  await expect(intents.tester.getByText("scraping")).toHaveCount(3);
});

test("a draft survives a reload and a second tab", async ({
  page,
  context,
  newWorkspace,
  request,
  expectedErrors,
}) => {
  const rule = { name: "a", patterns: ["x"], allowedTools: [] };
  const id = await newWorkspace({ tools: toolsNamed("mine", "theirs"), intents: [rule] });
  const [first, second] = [new Intents(page), new Intents(await context.newPage())];
  await first.open(id);
  await first.edit("a");
  await first.enter("Allowed tools", ["mine"]);
  await page.reload();

  await second.open(id);
  await second.edit("a");
  await second.enter("Allowed tools", ["theirs"]);
  await second.editor.getByRole("radio", { name: "Retry" }).check();
  await second.save();

  await expect(first.editor.getByRole("button", { name: "Save rule" })).toBeDisabled();
  await first.editor.getByRole("button", { name: "Keep mine" }).click();
  await first.save();
  const merged = { ...rule, allowedTools: ["mine"], onViolation: "retry" };
  expect((await stored(request, id)).intents).toEqual([merged]);

  // Another browser announces nothing, so the change is merged once the server has refused it.
  expectedErrors.push(/409/);
  await first.show("Matrix");
  const other = { ...rule, name: "b" };
  await request.patch(`/api/workspaces/${id}`, {
    data: { edits: [{ type: "set-intents", intents: [merged, other] }] },
  });
  await first.cell("a", "theirs").click();
  await expect(first.cell("b", "theirs")).toBeVisible();
  await expect
    .poll(async () => (await stored(request, id)).intents)
    .toEqual([{ ...merged, allowedTools: ["mine", "theirs"] }, other]);
});

test("the matrix works by keyboard on a large catalog", async ({ page, newWorkspace, request }) => {
  const tools = Array.from({ length: 2000 }, (_, index) => ({ name: `tool_${index}` }));
  const rules = Array.from({ length: 60 }, (_, index) => ({
    name: `r${index}`,
    patterns: [`^${index}$`],
    allowedTools: ["tool_199?"],
  }));
  const id = await newWorkspace({ tools, intents: rules });
  const intents = new Intents(page);
  await intents.open(id);
  await intents.show("Matrix");
  await intents.cell("r0", "tool_0").click();
  await expect(intents.cell("r0", "tool_0")).toBeChecked();
  expect(await page.getByRole("checkbox").count()).toBeLessThan(1500);

  await page.keyboard.press("Control+End");
  await page.keyboard.press("ArrowUp");
  await expect(intents.cell("r59", "tool_1998")).toBeFocused();
  await expect(intents.cell("r59", "tool_1998")).toBeInViewport();
  await page.keyboard.press("Space");
  await expect(page.getByText("'tool_199?' gave way to the names")).toBeVisible();
  await expect(intents.cell("r59", "tool_1998")).not.toBeChecked();
  await expect.poll(async () => (await stored(request, id)).intents[59].allowedTools).toHaveLength(9);

  await page.getByRole("searchbox", { name: "Filter tools" }).fill("tool_1999");
  await expectAccessible(page);
});

test("a pasted mapping becomes rules", async ({ page, newWorkspace }) => {
  const intents = new Intents(page);
  await intents.open(await newWorkspace({ tools: toolsNamed("web_extract", "web_search", "calculate") }));
  await page.getByRole("button", { name: "Paste a mapping" }).click();
  const dialog = page.getByRole("dialog", { name: "Paste a mapping" });
  const text =
    "INTENT_TOOL_RULES = {\n  'extraction': ['web_extract', 'web_search'],\n  'calculation': ['calculate'],\n}";
  await dialog.getByLabel("Intents and their tools").fill(text.replace("],", "]"));
  await expect(dialog).toContainText("Line 3: Expected ','");
  await dialog.getByLabel("Intents and their tools").fill(text);
  await dialog.getByLabel("Keywords of calculation").fill("calculate, sum");
  await page.reload();
  await expect(dialog.getByLabel("Keywords of calculation")).toHaveValue("calculate, sum");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Apply 2 rules" }).click();

  await intents.try("Extract the sum");
  await expect(intents.tester).toContainText(/extractionWins.*calculationShadowed/);
});

test("a rename outlives its tab, and takes the rule's threshold along", async ({
  context,
  newWorkspace,
  request,
}) => {
  const id = await newWorkspace({
    tools: toolsNamed("mine"),
    intents: [{ name: "a", patterns: ["x"], allowedTools: [] }],
    policy: { intentThresholds: { a: 0.8 } },
  });
  const [first, second] = [new Intents(await context.newPage()), new Intents(await context.newPage())];
  await first.open(id);
  await first.edit("a");
  await first.editor.getByLabel("Name", { exact: true }).fill("b");
  await closeTab(first.page);

  await second.open(id);
  await second.edit("a");
  await second.save();
  expect((await stored(request, id)).policy.intentThresholds).toEqual({ b: 0.8 });
});

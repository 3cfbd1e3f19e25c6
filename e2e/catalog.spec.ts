import { Catalog } from "./support/catalog.ts";
import { replaceCode } from "./support/code-editor.ts";
import { closeTab, expect, expectAccessible, holdSaves, test } from "./support/test.ts";

const parameters = {
  type: "object",
  properties: { id: { type: "string", format: "uuid" } },
  required: ["id"],
  additionalProperties: false,
};

const USERS = {
  tools: [
    { name: "get_user", description: "Read a user", parameters },
    {
      name: "delete_user",
      description: "Delete a user",
      parameters,
      requires: ["get_user"],
      needsApproval: true,
    },
  ],
  intents: [{ name: "lookup", patterns: ["who"], allowedTools: ["get_user"] }],
};

async function open(page, id) {
  const catalog = new Catalog(page);
  await catalog.open(id);
  return catalog;
}

const stored = async (page, id) => (await page.request.get(`/api/workspaces/${id}`)).json();

test("the form and the JSON stay in step, and a rename reaches the rules", async ({ page, newWorkspace }) => {
  const id = await newWorkspace({ tools: [], intents: USERS.intents });
  const catalog = await open(page, id);
  await catalog.addTool(USERS.tools[0]);

  await replaceCode(catalog.field("JSON Schema"), '{"properties": {"id": {"type": "strng"}}}');
  await expect(page.locator(".cm-lintRange-error")).toHaveText('"strng"');
  await catalog.field("Description").fill("The mark stays");
  await expect(page.locator(".cm-lintRange-error")).toHaveText('"strng"');
  await expectAccessible(page);
  await catalog.editor.getByRole("button", { name: "Discard" }).click();

  await catalog.choose("Form");
  await catalog.field("Parameter name").fill("user_id");
  await catalog.field("Name").fill("find_user");
  await expect(catalog.editor).toContainText("Saving also renames it in 1 intent rule.");
  await expectAccessible(page);
  await catalog.choose("JSON");
  await expect(catalog.field("JSON Schema")).toContainText('"user_id"');
  await catalog.save();

  const { tools, intents } = await stored(page, id);
  expect(tools[0].parameters).toEqual({
    ...parameters,
    properties: { user_id: parameters.properties.id },
    required: ["user_id"],
  });
  expect(intents[0].allowedTools).toEqual(["find_user"]);
});

test("a draft survives a reload and a second tab's save or deletion", async ({
  page,
  context,
  newWorkspace,
}) => {
  const id = await newWorkspace(USERS);
  const mine = await open(page, id);
  await mine.openTool("get_user");
  await mine.field("Description").fill("Mine");
  await page.reload();
  await expect(mine.field("Description")).toHaveValue("Mine");

  const theirs = await open(await context.newPage(), id);
  await theirs.openTool("get_user");
  await theirs.field("Description").fill("Theirs");
  await theirs.field("Group").fill("People");
  await theirs.save();

  await expect(mine.editor).toContainText("Also changed elsewhere: description.");
  await mine.editor.getByRole("button", { name: "Keep mine" }).click();
  await mine.save();
  expect((await stored(page, id)).tools[0]).toMatchObject({ description: "Mine", group: "People" });

  await mine.field("Description").fill("Still needed");
  await theirs.editor.getByRole("button", { name: "Delete tool" }).click();
  await theirs.page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(mine.editor).toContainText("deleted or renamed elsewhere");
  await mine.save();
  expect((await stored(page, id)).tools[1]).toEqual({
    ...USERS.tools[0],
    description: "Still needed",
    group: "People",
  });
});

test("trying a tool passes the gates, asks for approval and runs its mock", async ({
  page,
  newWorkspace,
}) => {
  const catalog = await open(page, await newWorkspace(USERS));
  const { trial } = catalog;
  await catalog.openTool("delete_user");
  await catalog.choose("Mock");
  await catalog.field("When the arguments match").fill('{"id": "00000000-*"}');
  await catalog.choose("Fails");
  await catalog.field("Error message").fill("{id} is protected");
  await catalog.save();

  await trial.getByLabel("Arguments", { exact: true }).fill("{}");
  await trial.getByRole("button", { name: "Run" }).click();
  await expect(trial).toContainText("arguments gate: failed");

  const id = "00000000-0000-4000-8000-000000000001";
  await trial.getByLabel("Arguments", { exact: true }).fill(JSON.stringify({ id }));
  await trial.getByRole("button", { name: "Run" }).click();
  await trial.getByRole("button", { name: "Approve" }).click();
  await expect(trial.getByRole("alert")).toHaveText(`${id} is protected`);
  await expect(trial.getByText("Mocked")).toBeVisible();
});

test("a large catalog is searched, changed in bulk and linted", async ({ page, newWorkspace }) => {
  const filler = Array.from({ length: 2_000 }, (_, n) => ({
    name: `job_${n * 7919}`,
    description: `Job ${n}`,
  }));
  const id = await newWorkspace({ tools: [...filler, ...USERS.tools] });
  const catalog = await open(page, id);
  await expect(catalog.row("job_0")).toBeVisible();
  expect(await catalog.list.getByRole("listitem").count()).toBeLessThan(50);

  await page.getByRole("radio", { name: "Lint" }).click();
  const worst = page.getByRole("region", { name: "Confusable names" }).getByRole("listitem").first();
  await expect(worst).toContainText("Read/write");
  await expectAccessible(page);
  await worst.getByRole("link", { name: "delete_user" }).click();
  await expect(catalog.row("delete_user")).toBeInViewport();

  await page.getByRole("searchbox").fill("user");
  await expect(catalog.list.getByRole("listitem")).toHaveCount(2);
  await page.getByLabel("Select all listed tools").check();
  await page.getByRole("button", { name: "Change" }).click();
  await page.getByRole("menuitem", { name: "Require approval" }).click();
  await expect(catalog.row("get_user").getByRole("img", { name: "Needs approval" })).toBeVisible();

  await page.getByRole("button", { name: "Change" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page.getByRole("dialog", { name: "Delete 2 tools?" }).getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect((await stored(page, id)).tools).toEqual(filler);
});

test("a built-in reads a virtual file", async ({ page, newWorkspace }) => {
  const catalog = await open(page, await newWorkspace({ tools: [{ name: "read_file" }] }));
  await page.getByRole("radio", { name: "Files" }).click();
  await page.getByRole("button", { name: "New file" }).click();
  await page.getByLabel("Path").fill("todo.md");
  await page.getByLabel("Contents").fill("Buy milk");
  await page.keyboard.press("Control+s");
  await expect(page).toHaveURL(/file=todo\.md/);

  await page.getByRole("radio", { name: "Tools" }).click();
  await catalog.openTool("read_file");
  await catalog.choose("Built-in");
  await catalog.editor.getByRole("button", { name: "Add to the parameters" }).click();
  await catalog.save();
  await catalog.trial.getByLabel("Arguments").fill('{"path": "todo.md"}');
  await catalog.trial.getByRole("button", { name: "Run" }).click();
  await expect(catalog.trial).toContainText("Buy milk");
});

test("the drafts of two closed tabs come back, one after the other", async ({ context, newWorkspace }) => {
  const id = await newWorkspace(USERS);
  const edit = async () => {
    const catalog = await open(await context.newPage(), id);
    await catalog.openTool("get_user");
    return catalog;
  };
  const [first, second] = [await edit(), await edit()];
  await first.field("Description").fill("First");
  await second.field("Description").fill("Second");
  await first.page.reload();
  await expect(first.field("Description")).toHaveValue("First");
  await closeTab(first.page);
  await closeTab(second.page);

  const third = await edit();
  await expect(third.field("Description")).toHaveValue("Second");
  await third.save();
  await third.page.reload();
  await expect(third.field("Description")).toHaveValue("First");
  await third.editor.getByRole("button", { name: "Use theirs" }).click();
  await third.page.reload();
  await expect(third.field("Description")).toHaveValue("Second");
});

test("the form saves what is being typed, and nothing that it refused", async ({ page, newWorkspace }) => {
  const properties = { city: { type: "string" }, unit: { type: "string", enum: ["c"], default: "c" } };
  const id = await newWorkspace({ tools: [{ name: "weather", parameters: { type: "object", properties } }] });
  const catalog = await open(page, id);
  const saved = async () => (await stored(page, id)).tools[0].parameters.properties;
  await catalog.openTool("weather");
  await catalog.editor.getByRole("button", { name: "enum, default" }).click();
  await catalog.field("Allowed values").pressSequentially("10");
  await page.keyboard.press("Control+s");
  await expect.poll(async () => (await saved()).unit.enum).toEqual(["c", "10"]);
  await expect(catalog.editor.getByText("Unsaved")).toBeHidden();

  await catalog.field("Type").last().selectOption("boolean");
  await catalog.field("Type").last().selectOption("integer");
  const name = catalog.field("Parameter name").last();
  await name.selectText();
  await name.pressSequentially("city");
  await catalog.editor.getByRole("button", { name: "Save", exact: true }).click();
  await expect(name).toBeFocused();
  await expect(catalog.editor.getByRole("alert")).toHaveText("Already taken.");
  await name.press("Escape");
  await catalog.save();
  expect(await saved()).toEqual({ city: properties.city, unit: { type: "integer", enum: [10] } });
});

test("typing during a slow save loses neither change", async ({ page, newWorkspace }) => {
  const id = await newWorkspace(USERS);
  const catalog = await open(page, id);
  await catalog.openTool("get_user");
  const release = await holdSaves(page, `**/api/workspaces/${id}`);
  await catalog.field("Description").fill("Mine");
  await page.keyboard.press("Control+s");
  await catalog.field("Group").fill("People");
  release();
  await catalog.save();
  expect((await stored(page, id)).tools[0]).toMatchObject({ description: "Mine", group: "People" });
});

import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "./support/test.ts";

const MOCKED = {
  name: "get_weather",
  description: "Old",
  aliases: ["forecast"],
  behavior: { type: "mock", responses: [{ result: "Sunny" }] },
};

const PASTED = `TOOLS = [
    {"name": "get_weather", "description": "The weather", "input_schema": {"type": "object", "properties": {"city": {}}}},
    {"name": "mail.send", "description": "Sends mail", "input_schema": {"type": "object"}},
    {"name": "broken", "input_schema": {"required": "to"}},
]`;

async function stored(request, workspaceId) {
  const { id, revision, ...workspace } = await (await request.get(`/api/workspaces/${workspaceId}`)).json();
  return workspace;
}

async function openCatalog(page, newWorkspace) {
  const id = await newWorkspace({ tools: [MOCKED] });
  await page.goto(`/catalog?w=${id}`);
  await expect(page.getByRole("button", { name: "Import", exact: true })).toBeVisible();
  return id;
}

async function download(page) {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  return readFileSync(await (await started).path());
}

test("pasted tools are previewed, merged, exported, and taken back", async ({
  page,
  request,
  newWorkspace,
}) => {
  const id = await openCatalog(page, newWorkspace);
  await page.getByRole("button", { name: "Import", exact: true }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Tool definitions").fill(PASTED.replace("}},", "}}"));
  await expect(dialog.getByRole("alert")).toContainText("Line 3: Expected ','");

  await dialog.getByLabel("Tool definitions").fill(PASTED);
  await expect(dialog.getByRole("region", { name: "Changes" }).getByRole("listitem")).toHaveText([
    /skipped.*broken.*Line 4: .*not a usable JSON Schema/,
    /changed.*get_weather.*changes description; gains parameters/,
    /added.*mail\.send/,
  ]);
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Import 2 tools" }).click();
  await expect(page.getByText("Imported: 1 added, 1 changed.")).toBeVisible();
  expect((await stored(request, id)).tools).toMatchObject([
    { ...MOCKED, description: "The weather" },
    { name: "mail.send" },
  ]);

  await page.getByRole("button", { name: "Export", exact: true }).click();
  await dialog.getByLabel("Format", { exact: true }).selectOption("Bedrock");
  await expect(dialog).toContainText("Bedrock has no place for aliases (1 tool), behaviour (1 tool).");
  await expect(dialog).toContainText("mail.send → mail_send");
  await expectAccessible(page);
  expect(JSON.parse(String(await download(page))).tools[1].toolSpec.name).toBe("mail_send");

  await page.reload();
  await page.getByRole("button", { name: "Undo import" }).click();
  await expect.poll(async () => (await stored(request, id)).tools).toEqual([MOCKED]);
});

test("a large file that is dropped on the page replaces the catalog", async ({
  page,
  request,
  newWorkspace,
}) => {
  const id = await openCatalog(page, newWorkspace);
  const dataTransfer = await page.evaluateHandle(() => {
    const rows = Array.from({ length: 2000 }, (_, n) => `tool_${n};Does ${n}`);
    const transfer = new DataTransfer();
    transfer.items.add(new File([`Name;Description\r\n${rows.join("\r\n")}`], "tools.csv"));
    return transfer;
  });
  await page.dispatchEvent("body", "drop", { dataTransfer });

  const dialog = page.getByRole("dialog");
  await dialog.getByRole("radio", { name: "Replace" }).check();
  await expect(dialog.getByRole("listitem").first()).toHaveText(/removed.*get_weather/);
  expect(await dialog.getByRole("listitem").count()).toBeLessThan(50);
  await dialog.getByRole("button", { name: "Replace catalog" }).click();
  await expect(page.getByText("Imported: 2,000 added, 1 removed.")).toBeVisible();
  expect((await stored(request, id)).tools).toHaveLength(2000);
});

test("a workspace is exported, and comes back unchanged as a new one", async ({
  page,
  request,
  newWorkspace,
}) => {
  const id = await newWorkspace("assistant");
  await page.goto(`/?w=${id}`);
  const choose = async (name) => {
    await page.getByRole("button", { name: /^Workspace: / }).click();
    await page.getByRole("menuitem", { name }).click();
  };
  await choose("Export workspace");
  const buffer = await download(page);
  await page.keyboard.press("Escape");

  await choose("Import workspace");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "w.json", mimeType: "application/json", buffer });
  await page.getByRole("button", { name: "Create workspace" }).click();
  await page.waitForURL(/\/catalog/);
  const copy = new URL(page.url()).searchParams.get("w");
  expect(copy).not.toBe(id);
  expect(await stored(request, copy)).toEqual(await stored(request, id));
});

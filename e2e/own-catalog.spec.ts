import { readFileSync } from "node:fs";
import { Catalog } from "./support/catalog.ts";
import { Intents } from "./support/intents.ts";
import { McpDialog, startToolgateWithFiles } from "./support/mcp.ts";
import { expect, test } from "./support/test.ts";

const goTo = (page, screen) => page.getByRole("navigation").getByRole("link", { name: screen }).click();

test("a tool and a rule that you add are both enforced", async ({ page, playground, newWorkspace }) => {
  const catalog = new Catalog(page);
  await catalog.open(await newWorkspace("assistant"));
  await catalog.addTool({
    name: "get_tides",
    description: "Get the tides in a city",
    parameters: { type: "object", properties: { city: { type: "string" } }, required: ["city"] },
  });
  await goTo(page, "Rules");
  await new Intents(page).show("Intents");
  await new Intents(page).addRule({ name: "tides", keywords: ["tides"], tools: ["get_tides"] });

  await goTo(page, "Playground");
  await playground.chooseFault("Bad arguments");
  await playground.send("Tides in Oslo");
  await expect(playground.run).toContainText("Intent: tides");
  await expect(playground.row("Rejected: get_tides")).toContainText("city");
  await expect(playground.row("Ran: get_tides")).toContainText("Oslo");
  await playground.expectStatus("Completed");

  await playground.chooseFault("Wrong tool");
  await playground.send("Tides in Rome");
  await expect(playground.row(/^Rejected/)).toContainText(
    "not allowed for intent 'tides'. Allowed tools: ['get_tides']",
  );
  await playground.expectStatus("Failed");
});

test("a real MCP catalog is imported, ruled, chatted with, and exported and imported unchanged", async ({
  page,
  playground,
  request,
}) => {
  const server = await startToolgateWithFiles({ "notes.txt": "The launch is on Friday." });
  const post = async (path, data) => (await request.post(`${server.url}/api${path}`, { data })).json();
  const catalog = new Catalog(page);
  const mcp = new McpDialog(page);

  async function fromMenu(name) {
    await page.getByRole("button", { name: /^Workspace: / }).click();
    await page.getByRole("menuitem", { name }).click();
  }

  async function exported() {
    await fromMenu("Export workspace");
    const started = page.waitForEvent("download");
    await page.getByRole("button", { name: "Download" }).click();
    const file = readFileSync(await (await started).path());
    await page.keyboard.press("Escape");
    return file;
  }

  const { id } = await post("/workspaces", { name: "Files", tools: [] });
  await catalog.open(id, server.url);
  await mcp.open();
  await mcp.connectConfigured("files");
  await mcp.close();
  await expect(catalog.row("read_text_file")).toBeVisible();

  await goTo(page, "Rules");
  await new Intents(page).show("Intents");
  await new Intents(page).addRule({
    name: "reading",
    keywords: ["read"],
    tools: ["read_*"],
    onViolation: "retry",
  });

  await goTo(page, "Playground");
  await playground.chooseFault("Wrong tool");
  await playground.send("Read the file notes.txt");
  await expect(playground.row(/^Rejected/)).toContainText("not allowed for intent 'reading'");
  await page.getByRole("button", { name: "Approve", exact: true }).click();
  await expect(playground.row("Answer")).toContainText("The launch is on Friday.");
  await expect(playground.run).not.toContainText("Mocked");

  const buffer = await exported();
  await fromMenu("Import workspace");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "files.json", mimeType: "application/json", buffer });
  await page.getByRole("button", { name: "Create workspace" }).click();
  await page.waitForURL((url) => url.pathname === "/catalog" && url.searchParams.get("w") !== id);
  await expect(catalog.row("read_text_file")).toBeVisible();
  expect(String(await exported())).toBe(String(buffer));
  await server.close();
});

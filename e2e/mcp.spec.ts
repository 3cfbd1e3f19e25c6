import { McpDialog, startEverything, startScripted, startToolgateWithFiles } from "./support/mcp.ts";
import { test as base, expect, expectAccessible } from "./support/test.ts";

const test = base.extend({
  mcp: ({ page }, use) => use(new McpDialog(page)),
  /** Closes a server when the test ends. */
  running: async ({ browserName: _ }, use) => {
    const servers = [];
    await use(async (starting) => servers[servers.push(await starting) - 1]);
    await Promise.all(servers.map((server) => server.close()));
  },
});

test("a configured server reads a real file, after approval", async ({ page, playground, mcp, running }) => {
  const { url } = await running(startToolgateWithFiles({ "notes.txt": "The launch is on Thursday." }));
  const created = await page.request.post(`${url}/api/workspaces`, { data: { name: "Files", tools: [] } });
  const { id } = await created.json();
  await page.goto(`${url}/catalog?w=${id}`);
  await mcp.open();
  await mcp.connectConfigured("files");
  await expect(mcp.card("files")).toContainText(/\d+ tools added/);
  await mcp.card("files").getByText("each needs approval").click();
  await expect(mcp.card("files").getByRole("list", { name: "Tools" })).toContainText("read_text_file");
  await expectAccessible(page);

  await playground.open(id, url);
  await playground.send("Read the file notes.txt");
  await playground.run.getByRole("button", { name: "Approve" }).click();
  await playground.expectStatus("Completed");
  await expect(playground.row("Answer")).toContainText("The launch is on Thursday.");
});

test("a server is connected by address, trusted and disconnected", async ({
  page,
  newWorkspace,
  mcp,
  running,
}) => {
  const everything = await running(startEverything());
  await page.goto(`/catalog?w=${await newWorkspace("assistant")}`);
  await mcp.open();
  await expect(mcp.dialog).toContainText("--mcp-config");
  await mcp.connectAddress(everything.url.replace("http://", ""));
  await mcp.expectState("local", "Connected");

  const card = mcp.card("local");
  await card.getByRole("switch", { name: "Trust its read-only hints" }).click();
  await expect(card).toContainText(/\d+ without approval/);
  await card.getByRole("button", { name: "Disconnect" }).click();
  await card.getByRole("button", { name: "Remove the tools" }).click();
  await expect(card).toBeHidden();
});

test("an imported address is confirmed, and a lost token is asked for again", async ({
  page,
  toolgate,
  newWorkspace,
  expectedErrors,
  mcp,
  running,
}) => {
  expectedErrors.push(/status of 409/);
  const server = await running(startScripted({ token: "open-sesame" }));
  const id = await newWorkspace({ tools: [], mcpServers: [{ name: "tracker", url: server.url }] });
  const card = mcp.card("tracker");
  await page.goto(`/catalog?w=${id}`);
  await expect(page.getByRole("button", { name: "MCP servers: attention needed" })).toBeVisible();
  await mcp.open();
  await mcp.expectState("tracker", "Not confirmed");
  expect(server.received).toEqual([]);
  await card.getByRole("button", { name: "Confirm and connect" }).click();
  await card.getByLabel("Token").fill("open-sesame");
  await expectAccessible(page);
  await mcp.confirm("tracker");

  const address = page.url();
  await page.goto("about:blank");
  await toolgate.crash();
  await page.goto(address);
  await mcp.expectState("tracker", "Needs a token");
  await card.getByLabel("Token").fill("open-sesame");
  await card.getByRole("button", { name: "Reconnect" }).click();
  await expect(card).toContainText("Nothing has changed");
});

test("an open catalog follows a server's announcement, and says what waits for a refresh", async ({
  page,
  newWorkspace,
  mcp,
  running,
}) => {
  const listing = (...names) => ({ tools: names.map((name) => ({ name, inputSchema: { type: "object" } })) });
  const server = await running(startScripted({ listChanged: true, page: () => listing("old_tool") }));
  const id = await newWorkspace("assistant");
  await page.goto(`/catalog?w=${id}`);
  await mcp.open();
  await mcp.connectAddress(server.url);
  await mcp.expectState("local", "Connected");
  const { tools } = await (await page.request.get(`/api/workspaces/${id}`)).json();
  const edit = { type: "put-tool", base: tools.at(-1), tool: { ...tools.at(-1), aliases: ["mine"] } };
  await page.request.patch(`/api/workspaces/${id}`, { data: { edits: [edit] } });

  server.script.page = () => listing("new_tool");
  server.announce();
  const card = mcp.card("local");
  await expect(card).toContainText("changed or removed old_tool", { timeout: 15_000 });
  await expect(card).toContainText("2 tools · each needs approval");
  await expectAccessible(page);
  await card.getByRole("button", { name: "Refresh" }).click();
  await expect(card).not.toContainText("changed or removed");
});

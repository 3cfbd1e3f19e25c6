import { pathToFileURL } from "node:url";
import { startToolgate } from "./support/server.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

const TOOLS = [{ name: "git_status", description: "Show the working tree status" }];
const MISSED = { prompt: "Show the git status", fault: { kind: "typo", name: "git_stauts" } };

async function download(page, item, path) {
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("menuitem", { name: item }).click();
  await (await saving).saveAs(path);
  return path;
}

test("an exported conversation is stepped through with the server off, and a run imports into another", async ({
  page,
  request,
  newWorkspace,
  expectedErrors,
}, info) => {
  const server = await startToolgate();
  const [html, json] = [info.outputPath("run.html"), info.outputPath("run.json")];
  try {
    const post = async (path, data) => (await request.post(`${server.url}/api${path}`, { data })).json();
    const workspace = await post("/workspaces", { name: "Origin", tools: TOOLS });
    const { id, conversationId } = await post("/runs", { workspaceId: workspace.id, ...MISSED });
    await page.goto(`${server.url}/runs/${id}`);
    await expect(page.getByRole("article").getByText("Completed")).toBeVisible();
    await post("/runs", { workspaceId: workspace.id, conversationId, prompt: "Thank you" });
    await page.reload();
    await download(page, "Whole conversation", html);
    await download(page, "Run file", json);
    await page.goto("about:blank");
  } finally {
    await server.close();
  }

  expectedErrors.push(/^Loaded file:.*run\.html$/);
  await page.goto(pathToFileURL(html).href);
  const rows = page.getByRole("list", { name: "Timeline" }).getByRole("listitem");
  await expect(rows.filter({ hasText: "Rejected" })).toContainText(
    /✗ name.*Injected: typo.*threshold.*Did you mean/s,
  );
  await expect(rows.filter({ hasText: "In answer to git_stauts" })).toContainText(/git_status.*Ran.*Mocked/s);
  await expect(page.getByText("Simulated model").filter({ visible: true })).toHaveCount(2);
  await expectAccessible(page);

  const secondTurn = page.getByRole("heading", { name: "Thank you" });
  const rejection = page.getByText("Did you mean");
  await page.getByText("Step through").click();
  await expect(rejection).toBeHidden();
  await page.getByText("Next", { exact: true }).filter({ visible: true }).click();
  await expect(rejection).toBeInViewport();
  await page.keyboard.press("ArrowLeft");
  await expect(rejection).toBeHidden();
  await page.keyboard.press("ArrowRight");
  await expect(rejection).toBeInViewport();
  await expect(secondTurn).toBeHidden();
  await page.getByText("Show all").filter({ visible: true }).click();
  await expect(secondTurn).toBeVisible();

  await page.goto(`/runs?w=${await newWorkspace({ tools: [] })}`);
  await page.getByRole("button", { name: "Import" }).click();
  await page.getByRole("dialog").locator("input[type=file]").setInputFiles(json);
  await page.getByRole("button", { name: "Import 1 run" }).click();
  await expect(page.getByRole("listitem", { name: "Rejected: git_stauts" })).toContainText("Injected: typo");
  await expect(page.getByText("Imported", { exact: true })).toBeVisible();
  await expect(page.getByRole("link", { name: "Open conversation" })).toHaveCount(0);
});

test("a transcript gets verdicts, feeds Tune, is found by its rejection and can be deleted", async ({
  page,
  request,
  newWorkspace,
}) => {
  const workspaceId = await newWorkspace({ tools: TOOLS });
  await request.post("/api/runs", { data: { workspaceId, prompt: "Say hello" } });
  const messages = [
    { role: "user", content: "What changed?" },
    { role: "assistant", content: [{ type: "tool_use", id: "a", name: "repo.git_status", input: {} }] },
    {
      role: "user",
      content: [{ type: "tool_result", tool_use_id: "a", content: "KeyError", is_error: true }],
    },
    { role: "assistant", content: "I could not tell." },
  ];
  await page.goto(`/runs?w=${workspaceId}`);
  await page.getByRole("button", { name: "Import" }).click();
  await page.getByRole("textbox", { name: "Messages" }).fill(JSON.stringify(messages));
  await expect(page.getByRole("dialog")).toContainText("1 would be rejected");
  await page.getByRole("button", { name: "Import 1 run" }).click();
  await expect(page.getByRole("listitem", { name: "Would be rejected: repo.git_status" })).toContainText(
    /Toolgate would have sent.*Did you mean.*The agent really got back.*KeyError/s,
  );
  await expectAccessible(page);
  await page.getByRole("button", { name: "Send its misses to Tune" }).click();
  await page.getByRole("link", { name: "Label them in Tune" }).click();
  await expect(page).toHaveURL(/\/tune/);
  await expect(page.getByText("repo.git_status").first()).toBeVisible();

  await page.goto(`/runs?w=${workspaceId}`);
  const runs = page.getByRole("list", { name: "Runs" }).getByRole("link");
  await expect(runs).toHaveCount(2);
  await expectAccessible(page);
  await page.getByRole("searchbox").pressSequentially("say hel");
  await expect(runs).toHaveText([/Say hello/]);
  await page.getByRole("button", { name: "Clear", exact: true }).click();
  await page.getByRole("button", { name: /repo\.git_status/ }).click();
  await page.reload();
  await expect(runs).toHaveText([/What changed.*Imported.*Transcript/]);

  await runs.click();
  await page.getByRole("button", { name: "Delete the conversation" }).click();
  await page.getByRole("button", { name: "Delete 1 run" }).click();
  await expect(runs).toHaveText([/Say hello/]);

  await page.getByRole("button", { name: /With feedback/ }).click();
  await expect(page.getByRole("article")).toContainText(/SmolLM2.*demir@example\.com/s);
});

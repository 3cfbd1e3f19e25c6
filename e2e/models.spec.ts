import { DEFAULT_MODEL } from "../lib/models/local/hub.ts";
import { startHub } from "../lib/models/testing/hub-server.ts";
import { startProvider } from "../lib/models/testing/provider-server.ts";
import {
  INVENTS_AN_ADDRESS,
  installStandIn,
  standInWeights,
} from "../lib/models/testing/stand-in-runtime.ts";
import { startToolgate } from "./support/server.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

const KEY = "test-key-4711";

test("an OpenAI-compatible server goes through rejection, feedback, retry and answer", async ({
  page,
  playground,
  request,
}) => {
  const provider = await startProvider(
    "openai-compatible",
    [
      { calls: [{ name: "get_time", arguments: {} }] },
      { reasoning: "Look at the repository.", calls: [{ name: "git_staus", arguments: {} }] },
      { calls: [{ name: "git_status", arguments: {} }] },
      {
        text: "Two files have **changed**. <img src=x onerror=alert(1)> ![chart](http://127.0.0.2/chart.png)",
      },
    ],
    { apiKey: KEY, models: ["small", "large"] },
  );
  await playground.open("coding-agent");
  const dialog = await playground.openModelDialog("Another server");
  await dialog.getByLabel("Base URL").fill(provider.baseUrl);
  await dialog.getByLabel("API key").fill(KEY);
  await dialog.getByRole("button", { name: "List models" }).click();
  await dialog.getByRole("radio", { name: "large" }).check();
  await dialog.getByRole("button", { name: "Test connection" }).click();
  await expect(dialog).toContainText("the model called a tool");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Use this model" }).click();

  await playground.send("What is the git status?");
  await expect(playground.row("Rejected: git_staus")).toContainText("Did you mean one of these?");
  await expect(playground.row("Ran: git_status")).toContainText("Retry of git_staus");
  await expect(playground.row("Answer").locator("strong")).toHaveText("changed");
  await expect(playground.row("Answer").locator("img")).toHaveCount(0);
  await playground.expectStatus("Completed");
  await expect(playground.run).not.toContainText(/Simulated|Injected/);

  // What the inspector shows is what the server received.
  const [{ id }] = (await (await request.get("/api/runs?limit=1")).json()).runs;
  const shown = await (await request.get(`/api/runs/${id}/steps/2/request`)).json();
  expect(shown.http.body).toEqual(provider.requests[2].body);
  expect(provider.requests[2].body.messages.at(-1).content).toContain("Tool 'git_staus' does not exist.");
  await playground.inspector.getByText("The HTTP request").click();
  await expect(playground.inspector).toContainText(`POST ${provider.baseUrl}/chat/completions`);

  expect(await (await request.get(`/api/runs/${id}`)).text()).not.toContain(KEY);
  expect(provider.refusals).toEqual([]);
  await provider.close();
});

test("a wrong key gives a clear error, in the form and in a run", async ({ playground, expectedErrors }) => {
  expectedErrors.push(/502/);
  const provider = await startProvider("openai-compatible", [], { apiKey: KEY });
  await playground.open("coding-agent");
  const dialog = await playground.openModelDialog("Another server");
  await dialog.getByLabel("Base URL").fill(provider.baseUrl);
  await dialog.getByLabel("API key").fill("not-the-right-one");
  await dialog.getByRole("textbox", { name: "Model" }).fill("small");
  await dialog.getByRole("button", { name: "Test connection" }).click();
  await expect(dialog.getByRole("alert")).toContainText(/key/i);
  await dialog.getByRole("button", { name: "Use this model" }).click();

  await playground.send("Hello");
  await playground.expectStatus("Failed");
  await expect(playground.run.getByRole("alert")).toContainText(/key/i);
  await expect(playground.run).not.toContainText("not-the-right-one");
  await provider.close();
});

test("the menu downloads a model and runs it, and takes a key from the environment in one click", async ({
  page,
  playground,
}, info) => {
  const weights = standInWeights(INVENTS_AN_ADDRESS, { bytes: 20e6, batchMs: 40 });
  const hub = await startHub({ [`${DEFAULT_MODEL}/small-Q8_0.gguf`]: weights });
  const models = ["claude-haiku-4-5", "claude-fable-1"];
  const provider = await startProvider("anthropic", [{ text: "Good day." }], { apiKey: KEY, models });
  installStandIn(info.outputPath("models"));
  const server = await startToolgate({
    env: {
      TOOLGATE_MODELS_DIR: info.outputPath("models"),
      HF_HUB_OFFLINE: "",
      HF_ENDPOINT: hub.origin,
      ANTHROPIC_API_KEY: KEY,
      ANTHROPIC_BASE_URL: provider.baseUrl,
    },
  });
  try {
    await playground.open("support-desk", server.url);
    const dialog = await playground.openLocalModels();
    hub.holdAt = 5e6;
    await dialog.getByRole("button", { name: /^Download \d+ MB/ }).click();
    await expect(dialog).toContainText(/\d+ MB of \d+ MB · [1-9]\d* s/);
    await expectAccessible(page);
    await dialog.getByRole("button", { name: "Cancel the download" }).click();
    hub.holdAt = undefined;
    await dialog.getByRole("button", { name: "Resume" }).click();
    await expect(page.getByRole("button", { name: "Model: small-Q8_0" })).toBeVisible();

    await playground.send("Email Nadia that her order has shipped");
    await expect(playground.row("Step 1")).toContainText(/Reading the prompt, \d+%…\d+ s/);
    await expect(playground.row("Rejected: send_email")).toContainText("Call 'find_customer' now");
    await expect(playground.row("Answer")).toContainText("It is sent.");

    await page.getByRole("button", { name: /^Model:/ }).click();
    await dialog.getByRole("button", { name: "Use Anthropic" }).click();
    await expect(page.getByRole("button", { name: "Model: claude-haiku-4-5" })).toBeVisible();
    await playground.send("Hello");
    await expect(playground.row("Answer")).toContainText("Good day.");
  } finally {
    await page.goto("about:blank");
    await Promise.all([server.close(), hub.close(), provider.close()]);
  }
});

test("you can play the model by hand", async ({ page, playground }) => {
  await playground.open("coding-agent");
  const dialog = await playground.openModelDialog("By hand");
  await dialog.getByRole("button", { name: "Use this model" }).click();
  await playground.send("Show me the README");

  const form = page.getByRole("form", { name: "Your reply as the model" });
  const call = async (name) => {
    await form.getByLabel("Tool name").fill(name);
    await form.getByLabel("Arguments").fill('{"path": "README.md"}');
    await form.getByRole("button", { name: "Send as the model" }).click();
  };
  await call("readfile");
  await expect(playground.row("Rejected: readfile")).toContainText("• read_file");
  await expectAccessible(page);
  await call("read_file");
  await expect(playground.row("Ran: read_file")).toContainText("Retry of readfile");
  await form.getByRole("radio", { name: "An answer" }).check();
  await form.getByRole("textbox", { name: "Answer" }).fill("Here it is.");
  await form.getByRole("button", { name: "Send as the model" }).click();
  await expect(playground.row("Answer")).toContainText("Here it is.");
  await playground.expectStatus("Completed");
});

import { startEmbeddingsServer } from "../lib/models/testing/embeddings-server.ts";
import { Intents } from "./support/intents.ts";
import { expectParaphraseRestricted, PARAPHRASE, WORKSPACE, writeWeatherRule } from "./support/meaning.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

const TOPICS = [
  ["forecast", "rain", "hot", "snow", "temperature", "sunshine", "storms"],
  ["email", "letter"],
];

test("a rule made of five examples restricts a paraphrase, by meaning", async ({
  page,
  playground,
  newWorkspace,
  request,
}) => {
  const embedder = await startEmbeddingsServer({ topics: TOPICS, apiKey: "sk-test" });
  try {
    const id = await newWorkspace(WORKSPACE);
    const intents = await writeWeatherRule(page, id);
    await page.getByRole("button", { name: "Use an endpoint" }).click();
    const dialog = page.getByRole("dialog", { name: "Embeddings endpoint" });
    await dialog.getByLabel("Address").fill(embedder.baseUrl);
    await dialog.getByLabel("Model").fill(embedder.model);
    await dialog.getByLabel("API key").fill("sk-test");
    await dialog.getByRole("button", { name: "Test and use" }).click();
    await expect(page.getByRole("radio", { name: "Meaning" })).toBeChecked();
    await expect(intents.result).toContainText("weatherWins");
    await expectAccessible(page);

    await expectParaphraseRestricted(playground, id);
    await playground.run.getByRole("button", { name: "Add as an example of mail" }).click();
    await expect(playground.run).toContainText("now an example of 'mail'");
    const { intents: saved } = await (await request.get(`/api/workspaces/${id}`)).json();
    expect(saved[0].examples).toContain(PARAPHRASE);
  } finally {
    await embedder.close();
  }
});

test("one click mends a misjudged message, and a model that cannot be had is reported", async ({
  page,
  newWorkspace,
  expectedErrors,
}) => {
  const intentTests = [{ message: "Ping Ada", intent: "mail" }];
  const intents = new Intents(page);
  await intents.open(await newWorkspace({ ...WORKSPACE, intentTests }));
  await intents.tester.getByRole("button", { name: "Add “Ping Ada” as an example of mail" }).click();
  await expect(intents.tester).toContainText("1 passing");
  await intents.try("Notify everybody");
  await expect(intents.result).toContainText("No rule matches");
  await intents.tester.getByRole("button", { name: "Add as an example of mail" }).click();
  await expect(intents.result).toContainText("mailWins");

  // The server runs with HF_HUB_OFFLINE.
  expectedErrors.push(/503/);
  await expect(page.getByRole("status", { name: "Embedding model" })).toContainText("58 MB");
  await page.getByRole("radio", { name: "Meaning" }).click();
  await expect(intents.tester.getByRole("alert")).toContainText("HF_HUB_OFFLINE");
  await expect(intents.result).toBeEmpty();
  await expect(intents.tester.getByLabel("Not run yet")).toBeVisible();
  await page.getByRole("radio", { name: "Words" }).click();
  await expect(intents.result).toContainText("mailWins");
});

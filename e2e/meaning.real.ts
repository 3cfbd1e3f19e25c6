import { expectParaphraseRestricted, WORKSPACE, writeWeatherRule } from "./support/meaning.ts";
import { startToolgate } from "./support/server.ts";
import { test as base, expect } from "./support/test.ts";

/** This server may use the hub, and starts with an empty folder for models. */
const test = base.extend({
  toolgate: [
    async ({ browserName: _ }, use) => {
      const server = await startToolgate({ env: { HF_HUB_OFFLINE: "" } });
      await use(server);
      await server.close();
    },
    { scope: "worker" },
  ],
});

test("one click fetches MiniLM, which then restricts a paraphrase", async ({
  page,
  playground,
  newWorkspace,
  request,
  toolgate,
}) => {
  const id = await newWorkspace(WORKSPACE);
  const intents = await writeWeatherRule(page, id);
  await page.getByRole("radio", { name: "Meaning" }).click();
  await expect(page.getByRole("progressbar", { name: "Download of the model" })).toBeVisible();
  await expect(page.getByRole("status", { name: "Embedding model" })).toContainText("is ready", {
    timeout: 180_000,
  });
  await expect(intents.result).toContainText("weatherWins", { timeout: 60_000 });
  await expectParaphraseRestricted(playground, id);

  await page.goto("about:blank");
  await toolgate.crash();
  expect((await (await request.get(`/api/workspaces/${id}/embedder`)).json()).local.status).toBe("ready");
  const messages = ["Drop a line to my boss by mail", "Explain how a compiler works"];
  const { results } = await (
    await request.post(`/api/workspaces/${id}/classify`, { data: { messages } })
  ).json();
  expect(results.map(({ intent }) => intent)).toEqual(["mail", null]);
});

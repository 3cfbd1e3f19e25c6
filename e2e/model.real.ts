import { readFileSync } from "node:fs";
import { startHub } from "../lib/models/testing/hub-server.ts";
import { findWeights } from "../scripts/model/prepare.ts";
import { startToolgate } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

const SLOW = { timeout: 600_000 };

test("the model menu fetches a real model, whose invented address is rejected", async ({
  page,
  playground,
  expectedErrors,
}) => {
  test.setTimeout(1_800_000);
  // The mirror lacks the default model.
  expectedErrors.push(/502/);
  const { name, path } = findWeights();
  const hub = await startHub({ [`mirror/model-GGUF/${name}`]: readFileSync(path) });
  const { TOOLGATE_MODEL_THREADS } = process.env;
  const server = await startToolgate({
    env: { HF_HUB_OFFLINE: "", HF_ENDPOINT: hub.origin, TOOLGATE_MODEL_THREADS },
  });
  try {
    await playground.open("support-desk", server.url);
    const dialog = await playground.openLocalModels();
    await dialog.getByLabel("Another model").fill("mirror/model-GGUF");
    await dialog.getByRole("button", { name: "Look up" }).click();
    await dialog.getByRole("button", { name: /^Download \d/ }).click();
    await expect(dialog.getByRole("progressbar")).toBeVisible();
    await expect(dialog).toBeHidden(SLOW);

    await playground.send("Track the parcel of order ORD-57204");
    await expect(playground.row("Step 1")).toContainText(/Reading the prompt, \d+%….*\d s/, SLOW);
    await playground.expectStatus("Completed", SLOW);
    await expect(playground.row("Ran: track_shipment")).toBeVisible();
    await expect(playground.row("Answer")).toContainText(/ORD-57204|PX740215583/);

    await page.getByRole("button", { name: "New conversation" }).click();
    await playground.send("Email Nadia that her order has shipped");
    await expect(playground.row("Rejected: send_email").first()).toContainText("Do not make one up", SLOW);
    await expect(playground.row("Ran: find_customer").first()).toBeVisible(SLOW);
    await expect(playground.run).not.toContainText(/Simulated|Injected/);
  } finally {
    await server.close();
    await hub.close();
  }
});

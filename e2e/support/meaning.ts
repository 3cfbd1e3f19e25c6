import { expect } from "@playwright/test";
import { startProvider } from "../../lib/models/testing/provider-server.ts";
import { Intents } from "./intents.ts";

const EXAMPLES = [
  "What is the forecast for tomorrow?",
  "Will it rain today?",
  "How hot is it outside?",
  "Is it going to snow this weekend?",
  "Tell me the temperature in Oslo",
];
/** It shares no word with the examples. */
export const PARAPHRASE = "Should I expect sunshine or storms?";

export const WORKSPACE = {
  tools: [{ name: "get_weather" }, { name: "send_email" }],
  intents: [
    {
      name: "mail",
      examples: ["Write an email to Kofi", "Reply to that letter"],
      allowedTools: ["send_email"],
    },
  ],
};

/** Writes a rule from five examples. By words, the paraphrase misses it. */
export async function writeWeatherRule(page, workspaceId) {
  const intents = new Intents(page);
  await intents.open(workspaceId);
  await intents.addRule({ name: "weather", examples: EXAMPLES, tools: ["get_weather"] });
  await intents.try(PARAPHRASE);
  await expect(intents.result).toContainText("No rule matches");
  return intents;
}

/** Sends the paraphrase to a model that then calls a tool which the rule forbids. */
export async function expectParaphraseRestricted(playground, workspaceId) {
  const provider = await startProvider("openai-compatible", [{ calls: [{ name: "send_email" }] }]);
  try {
    await playground.page.evaluate(
      (model) => localStorage.setItem("toolgate:model", JSON.stringify(model)),
      provider.model,
    );
    await playground.open(workspaceId);
    await playground.send(PARAPHRASE);
    await expect(playground.row("Rejected: send_email")).toBeVisible();
    await expect(playground.run).toContainText("Intent: weather");
    await playground.run.getByText("Closest by meaning: weather").click();
    await expect(playground.run.getByRole("list", { name: "Intent scores" })).toContainText(
      /weather0\.\d{3}Nearest: “.+”mail/,
    );
  } finally {
    await provider.close();
  }
}

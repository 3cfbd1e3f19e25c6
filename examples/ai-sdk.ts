import { generateText, type LanguageModel, stepCountIs, tool } from "ai";
import { withToolgate } from "toolgate/ai-sdk";
import * as z from "zod";
import workspace from "./shop.workspace.json" with { type: "json" };

const tools = {
  get_order: tool({
    description: "Look up an order",
    inputSchema: z.object({ id: z.number() }),
    execute: ({ id }) => ({ id, status: "shipped" }),
  }),
};

export async function ask(model: LanguageModel, prompt: string): Promise<string> {
  const { text } = await generateText({
    model: withToolgate(model, { workspace }),
    tools,
    prompt,
    stopWhen: stepCountIs(5),
  });
  return text;
}

import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { jsonSchema } from "ai";
import { describe, expect, it } from "vitest";
import { WAYS } from "../../../ai-sdk/testing/scripted-model.ts";
import { useApp } from "../../testing/app.ts";
import { DONE, ERRAND, FIND, KEY, openShop, PROMPT, REFUND } from "./testing/shop.ts";

useApp();

const MODELS = {
  // It sends the model's reasoning and text back as references to what OpenAI has stored.
  openai: () => createOpenAI({ apiKey: KEY })("gpt-5"),
  anthropic: () => createAnthropic({ apiKey: KEY, baseURL: process.env.OPENAI_BASE_URL })("claude-opus-5-5"),
};

describe.each(Object.keys(MODELS))("%s", (kind) => {
  it.each(Object.keys(WAYS))("has a wrong name and an invented id corrected, with %s", async (way) => {
    const shop = await openShop(kind, ERRAND);
    const tools = Object.fromEntries(
      shop.tools.map(({ name, parameters, run }) => [
        name,
        { inputSchema: jsonSchema(parameters), execute: run },
      ]),
    );
    const { answer: steps } = await shop.finished(
      WAYS[way]({ model: MODELS[kind](), tools, prompt: PROMPT }),
    );
    expect([steps.at(-1).text, shop.ran]).toEqual([DONE, [FIND, REFUND]]);
    await shop.expectInsights({ conversations: 1, calls: 4, rejected: 2 });
  });
});

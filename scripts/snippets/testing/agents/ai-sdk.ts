import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, jsonSchema, type LanguageModel, stepCountIs, tool } from "ai";
import { PROMPT, run, SCHEMA, TOOL } from "./shop.js";

const { OPENAI_BASE_URL: baseURL = "", OPENAI_API_KEY: apiKey } = process.env;
export const model = createOpenAICompatible({ name: "shop", baseURL, apiKey })("test-model");

export async function ask(options: { model: LanguageModel }): Promise<void> {
  const tools = {
    [TOOL.name]: tool({ inputSchema: jsonSchema(SCHEMA), execute: async (input) => run(TOOL.name, input) }),
  };
  console.log((await generateText({ ...options, tools, prompt: PROMPT, stopWhen: stepCountIs(5) })).text);
}

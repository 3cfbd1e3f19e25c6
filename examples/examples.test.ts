import { readFileSync } from "node:fs";
import OpenAI from "openai";
import { expect, it, onTestFinished } from "vitest";
import { call, scriptedModel, text } from "../lib/ai-sdk/testing/scripted-model.ts";
import { startProvider } from "../lib/models/testing/provider-server.ts";
import * as aiSdk from "./ai-sdk.ts";
import * as openaiClient from "./openai-client.ts";

const PROMPT = "Where is order 7?";
const SUGGESTED = /Did you mean[^•]*• get_order/;

it("the AI SDK example recovers from an invented name, with its arguments repaired", async () => {
  const model = scriptedModel(
    [call("fetch_order", { id: 7 })],
    [call("get_order", { id: "7" })],
    [text("It has shipped.")],
  );
  expect(await aiSdk.ask(model, PROMPT)).toBe("It has shipped.");
  const [feedback, result] = model.prompts.slice(1).map((prompt) => prompt.at(-1).content[0].output.value);
  expect([feedback, result]).toEqual([expect.stringMatching(SUGGESTED), { id: 7, status: "shipped" }]);
});

it("the OpenAI client example does the same", async () => {
  const reply = (message) => ({ body: { choices: [{ message: { role: "assistant", ...message } }] } });
  const calling = (name, input) =>
    reply({ tool_calls: [{ id: name, type: "function", function: { name, arguments: input } }] });
  const server = await startProvider("openai-compatible", [
    calling("fetch_order", '{"id": 7}'),
    calling("get_order", '{"id": "7"}'),
    reply({ content: "It has shipped." }),
  ]);
  onTestFinished(server.close);
  const client = new OpenAI({ baseURL: server.baseUrl, apiKey: "none" });
  expect(await openaiClient.ask(client, "test-model", PROMPT)).toBe("It has shipped.");
  const [feedback, result] = server.requests.slice(1).map(({ body }) => body.messages.at(-1).content);
  expect([feedback, result]).toEqual([expect.stringMatching(SUGGESTED), '{"id":7,"status":"shipped"}']);
});

it.each(["ai-sdk.ts", "openai-client.ts"])("the manual shows %s as it is", (name) => {
  const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
  expect(read("../docs/library.md")).toContain(read(name));
});

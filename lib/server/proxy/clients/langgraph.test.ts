import Anthropic from "@anthropic-ai/sdk";
import { ChatAnthropic } from "@langchain/anthropic";
import { tool } from "@langchain/core/tools";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import OpenAI from "openai";
import { beforeEach, vi } from "vitest";
import { useApp } from "../../testing/app.ts";
import { describeLoops } from "./testing/loops.ts";
import { KEY, SYSTEM } from "./testing/shop.ts";

useApp();

beforeEach(() => {
  for (const name of Object.keys(process.env)) {
    if (/^LANG(?:SMITH|CHAIN)_|^OPENAI_API_BASE$|^ANTHROPIC_API_URL$/.test(name)) vi.stubEnv(name, undefined);
  }
});

/** LangChain would send a request that got 422 again, six times. */
const CLIENT = { apiKey: KEY, maxRetries: 0 };

function agentOf(llm, { tools, streamed }) {
  const runnable = tools.map(({ run, parameters, ...rest }) =>
    tool((args) => run(args), { ...rest, schema: parameters }),
  );
  const graph = createReactAgent({ llm, tools: runnable, prompt: SYSTEM });
  let messages = [];
  return async (content) => {
    const input = { messages: [...messages, { role: "user", content }] };
    // Asking for the messages makes the model stream.
    const streamMode = streamed ? ["values", "messages"] : ["values"];
    let state = input;
    for await (const [mode, value] of await graph.stream(input, { streamMode }))
      if (mode === "values") state = value;
    messages = state.messages;
    return messages.at(-1).text;
  };
}

describeLoops("ChatOpenAI", {
  kind: "openai-compatible",
  start: (options) => agentOf(new ChatOpenAI({ model: "gpt-4.1", ...CLIENT }), options),
  errors: OpenAI,
});

describeLoops("ChatOpenAI with Responses", {
  kind: "openai",
  start: (options) => agentOf(new ChatOpenAI({ model: "gpt-5", ...CLIENT, useResponsesApi: true }), options),
  errors: OpenAI,
});

describeLoops("ChatAnthropic", {
  kind: "anthropic",
  start: (options) =>
    agentOf(
      new ChatAnthropic({
        model: "claude-sonnet-4-5",
        ...CLIENT,
        thinking: { type: "enabled", budget_tokens: 1024 },
      }),
      options,
    ),
  errors: Anthropic,
});

import { expect, test } from "vitest";
import { FINISH } from "../../models/testing/ask.ts";
import { chatChunk } from "../../models/testing/chat-dialect.ts";
import { partsOf, streamOf } from "../streams.ts";
import { ChatMender } from "./mender.ts";

const TOOLS = Array.from({ length: 15 }, (_, at) => ({
  name: `tool_${at}`,
  description: "Show the uncommitted changes, line by line",
}));

/** The last part of a reply that ends as llama-server's do. */
async function lastPart(ending, tools = TOOLS) {
  const chunks = [chatChunk({ content: "I cannot." }, "stop"), { choices: [], ...ending }];
  const mender = new ChatMender(tools);
  await mender
    .mend(new Response(chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("")))
    .text();
  async function* finishing() {
    yield FINISH;
  }
  return (await partsOf(mender.restore(streamOf(finishing()))).next()).value;
}

const timings = { cache_n: 0, prompt_n: 37 };

test("a llama.cpp prompt that is too short to hold the tools fails with advice", async () => {
  const { error } = await lastPart({ usage: { prompt_tokens: 37 }, timings });
  expect(error.message).toMatch(/only 37 tokens.*text protocol/);
});

test.each([
  ["that has room for them", { usage: { prompt_tokens: 200 }, timings }, TOOLS],
  ["without tools", { usage: { prompt_tokens: 37 }, timings }, []],
  ["that was not counted", { timings }, TOOLS],
  ["of another server", { usage: { prompt_tokens: 37 } }, TOOLS],
])("a prompt %s passes", async (_, ending, tools) => {
  expect(await lastPart(ending, tools)).toBe(FINISH);
});

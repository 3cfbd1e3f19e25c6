import type { MessageParam } from "@anthropic-ai/sdk/resources";
import { PROMPT, run, SCHEMA, TOOL } from "./shop.js";

const messages: MessageParam[] = [{ role: "user", content: PROMPT }];
const tools = [{ ...TOOL, input_schema: SCHEMA }];
for (;;) {
  const { content } = await client.messages.create({
    model: "test-model",
    max_tokens: 1024,
    messages,
    tools,
  });
  const results = content
    .filter((block) => block.type === "tool_use")
    .map(({ id, name, input }) => ({
      type: "tool_result" as const,
      tool_use_id: id,
      content: run(name, input),
    }));
  if (results.length === 0) {
    console.log(content.find((block) => block.type === "text")?.text);
    break;
  }
  messages.push({ role: "assistant", content }, { role: "user", content: results });
}

import type { ChatCompletionMessageParam } from "openai/resources";
import { PROMPT, run, SCHEMA, TOOL } from "./shop.js";

const messages: ChatCompletionMessageParam[] = [{ role: "user", content: PROMPT }];
const tools = [{ type: "function" as const, function: { ...TOOL, parameters: SCHEMA } }];
for (;;) {
  const { message } = (await client.chat.completions.create({ model: "test-model", messages, tools }))
    .choices[0];
  messages.push(message);
  if (!message.tool_calls) break;
  for (const { id, function: call } of message.tool_calls.filter((each) => each.type === "function"))
    messages.push({ role: "tool", tool_call_id: id, content: run(call.name, JSON.parse(call.arguments)) });
}
console.log(messages.at(-1)?.content);

import OpenAI from "openai";
import { PROMPT, run, SCHEMA, TOOL } from "./shop.js";

export const runTool = (call: { name: string; arguments: unknown }) => run(call.name, call.arguments);

const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: "user", content: PROMPT }];
const request = {
  model: "test-model",
  messages,
  tools: [{ type: "function" as const, function: { ...TOOL, parameters: SCHEMA } }],
};
for (;;) {
  const { message } = (await new OpenAI().chat.completions.create(request)).choices[0];
  messages.push(message);
  if (!message.tool_calls) break;
  for (const call of message.tool_calls.filter((each) => each.type === "function"))
    messages.push({ role: "tool", tool_call_id: call.id, content: answer(call.function, messages) });
}
console.log(messages.at(-1)?.content);

import type OpenAI from "openai";
import { createValidator } from "toolgate";
import file from "./shop.workspace.json" with { type: "json" };

const validator = createValidator(file);
const tools = file.workspace.tools.map(({ name, description, parameters }) => ({
  type: "function" as const,
  function: { name, description, parameters },
}));

const run = (call: { arguments: Record<string, unknown> }) => ({ id: call.arguments.id, status: "shipped" });

export async function ask(client: OpenAI, model: string, prompt: string): Promise<string> {
  const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: "user", content: prompt }];
  for (let step = 0; step < 5; step++) {
    const message = (await client.chat.completions.create({ model, messages, tools })).choices[0]?.message;
    if (!message?.tool_calls?.length) return message?.content ?? "";
    messages.push(message);
    for (const call of message.tool_calls.filter((each) => each.type === "function")) {
      const verdict = validator.check(call.function, { messages });
      if (!verdict.ok && !verdict.retryable) throw new Error(verdict.feedback);
      const content = verdict.ok ? JSON.stringify(run(verdict.call)) : verdict.feedback;
      messages.push({ role: "tool", tool_call_id: call.id, content });
    }
  }
  throw new Error("The model gave no answer in five steps.");
}

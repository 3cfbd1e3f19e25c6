import { type Message, systemIn } from "../../conversation/message.ts";
import { CompletionWriter } from "../../dialects/chat/completion.ts";
import type { CompletionRequest } from "../../dialects/chat/schema.ts";
import { askModel } from "../../models/step.ts";
import { simulatedModel } from "../../simulation/model.ts";
import { newId } from "../../store/ids.ts";
import type { Tool } from "../../validator/index.ts";
import { ApiError } from "../errors.ts";

export const SIMULATED = "simulated";

/** The simulated model as a Chat Completions server, so that the proxy can be tried with no key. */
export async function simulateCompletion(
  request: CompletionRequest,
  signal: AbortSignal,
  messages: Message[],
  tools: Tool[],
): Promise<Response> {
  const reply = await askModel({
    model: { languageModel: simulatedModel({ paceMs: 0 }) },
    system: systemIn(messages),
    messages,
    tools,
    signal,
  });
  if (!reply.ok) return new ApiError("upstream-error", reply.error.message).toResponse();
  return new Promise((respond) => {
    const writer = new CompletionWriter(request, respond);
    writer.copy({ id: newId("chatcmpl"), created: Math.floor(Date.now() / 1000), model: SIMULATED });
    if (reply.text) writer.say(reply.text);
    writer.finish({ calls: reply.calls, finishReason: "stop", usage: undefined });
  });
}

import { textAt } from "../span.ts";
import { type Convention, listOf } from "./convention.ts";

/** The `ai.*` attributes of AI SDK 6, and of version 7's `LegacyOpenTelemetry`. */
export const aiSdk: Convention = {
  name: "AI SDK",
  switchOn:
    "To have their tool calls read, leave `recordInputs` and `recordOutputs` on in the telemetry settings.",
  read({ attributes }, lists) {
    const name = textAt(attributes, "ai.toolCall.name");
    if (name) {
      return {
        kind: "tool",
        name,
        callId: textAt(attributes, "ai.toolCall.id"),
        input: attributes.get("ai.toolCall.args") ?? attributes.get("ai.toolCall.input"),
        output: attributes.get("ai.toolCall.result") ?? attributes.get("ai.toolCall.output"),
      };
    }
    const operation = textAt(attributes, "ai.operationId") ?? "";
    const history = lists.read(attributes.get("ai.prompt.messages"));
    // `ai.generateText` only repeats the last of its steps.
    if (!history && !/\.do(?:Generate|Stream)$/.test(operation))
      return operation ? { kind: "agent" } : undefined;

    const text = textAt(attributes, "ai.response.text", "ai.response.object");
    const calls = attributes.get("ai.response.toolCalls");
    const content = [
      ...(text ? [{ type: "text", text }] : []),
      ...(listOf(calls) ?? []).map((call) => ({ ...call, type: "tool-call" })),
    ];
    const isWhole = content.length > 0 && (calls == null || listOf(calls));
    return {
      kind: "model",
      model: textAt(attributes, "ai.response.model", "ai.model.id"),
      history,
      reply: isWhole ? [{ role: "assistant", content }] : [],
      definitions: attributes.get("ai.prompt.tools"),
      isPartial: !history,
    };
  },
};

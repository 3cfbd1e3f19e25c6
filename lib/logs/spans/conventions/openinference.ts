import { type JsonObject, listOr, objectOr, textOf } from "../../../base/json/value.ts";
import { isMessage } from "../../../conversation/read.ts";
import { type Attributes, itemsAt, type Span, textAt } from "../span.ts";
import { type Convention, dataOf, type ModelReading, REDACTED } from "./convention.ts";

export const openInference: Convention = {
  name: "OpenInference",
  switchOn:
    "To have their tool calls read, unset the `OPENINFERENCE_HIDE_*` variables, and raise `OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT`, which drops what comes after 128 attributes.",
  read(span) {
    const { attributes } = span;
    const kind = textAt(attributes, "openinference.span.kind")?.toUpperCase();
    if (kind === "TOOL") {
      return {
        kind: "tool",
        name: textAt(attributes, "tool.name"),
        callId: textAt(attributes, "tool.id", "tool_call.id"),
        input: attributes.get("input.value"),
        output: attributes.get("output.value"),
      };
    }
    // Python drops a span's oldest attributes first, and its kind may be among them.
    if (kind === "LLM" || (!kind && itemsAt(attributes, "llm.output_messages").length > 0))
      return readModelSpan(span);
    return kind === "AGENT" || kind === "CHAIN" ? { kind: "agent" } : undefined;
  },
};

/** Each message takes several attributes, so a long conversation passes the tracer's limit. The body is only one. */
function readModelSpan({ attributes, hasDropped }: Span): ModelReading {
  const input = attributes.get("input.value");
  const parsed = dataOf(input);
  const body = { ...objectOr(dataOf(attributes.get("llm.invocation_parameters"))), ...objectOr(parsed) };
  // A limit on the length of values cuts the body first, and shows how long any other value may be.
  const cutAt = typeof input === "string" && /^\{\s*"/.test(input) && !parsed ? input.length : undefined;
  const messagesAt = (list: string) => itemsAt(attributes, list).flatMap((item) => messageIn(item, cutAt));

  const response = objectOr(dataOf(attributes.get("output.value")));
  const conversation = textOf(objectOr(body.conversation).id ?? body.conversation);
  const sent = messagesSent(body);
  const spelt = itemsAt(attributes, "llm.tools").map((tool) => tool.get("tool.json_schema"));
  const choices = messagesAt("llm.output_messages");
  const isReplyCut =
    hasDropped && (choices.length === 0 || [...attributes.keys()].at(-1)?.startsWith("llm.output_messages"));
  return {
    kind: "model",
    model: textAt(attributes, "llm.model_name"),
    request: sent ?? messagesAt("llm.input_messages"),
    reply: isReplyCut ? replyIn(response) : choices.slice(0, Number(body.n) > 1 ? 1 : undefined),
    definitions: hasDropped || spelt.length === 0 ? body.tools : spelt,
    isPartial: !sent && (hasDropped || cutAt !== undefined),
    responseId: conversation ?? (response.output ? textOf(response.id) : undefined),
    previousId: conversation ?? textOf(body.previous_response_id),
  };
}

/** The messages of a request's body, if it is one: a framework's span has objects of its own there. */
function messagesSent({ messages, input, system, instructions }: JsonObject): unknown[] | undefined {
  const history = messages ?? input;
  if (!Array.isArray(history) || history.length === 0 || !history.every(isMessage)) return undefined;
  const content = system ?? instructions;
  return content ? [{ role: "system", content }, ...history] : history;
}

function replyIn(body: JsonObject): unknown[] {
  return [objectOr(listOr(body.choices)[0]).message ?? body.output ?? body].flat().filter(isMessage);
}

function messageIn(item: Attributes, cutAt: number | undefined): JsonObject[] {
  const contents = itemsAt(item, "message.contents");
  const calls = [...itemsAt(item, "message.tool_calls"), ...contents]
    .filter((call) => call.has("tool_call.function.name"))
    .map((call) => {
      const text = call.get("tool_call.function.arguments");
      const isCut = typeof text === "string" && text.length === cutAt;
      const name = call.get("tool_call.function.name");
      return { id: call.get("tool_call.id"), function: { name, arguments: isCut ? REDACTED : text } };
    });
  const parts = contents
    .filter((part) => !part.has("tool_call.function.name"))
    .map((part) => ({
      type: part.get("message_content.type") ?? "text",
      text: part.get("message_content.text"),
    }));
  const legacyName = item.get("message.function_call_name");
  const tool_call_id = item.get("message.tool_call_id");
  const role = tool_call_id ? "tool" : item.get("message.role");
  if (!role) return [];
  return [
    {
      role,
      name: item.get("message.name"),
      content: item.get("message.content") ?? (parts.length > 0 ? parts : ""),
      tool_call_id,
      // A call may be listed both among the calls and among the contents.
      tool_calls: calls.filter(({ id }, at) => !id || calls.findIndex((other) => other.id === id) === at),
      function_call: legacyName && {
        name: legacyName,
        arguments: item.get("message.function_call_arguments_json"),
      },
    },
  ];
}

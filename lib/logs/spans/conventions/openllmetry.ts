import { isJsonObject, type JsonObject, listOr, objectOr } from "../../../base/json/value.ts";
import { type Attributes, itemsAt, textAt } from "../span.ts";
import { type Convention, dataOf, listOf, REDACTED } from "./convention.ts";
import { modelIn } from "./genai.ts";

/** The spans of OpenLLMetry's decorators, and the numbered attributes that it wrote before it took up GenAI's. */
export const openLlmetry: Convention = {
  name: "OpenLLMetry",
  switchOn: "To have their tool calls read, set `TRACELOOP_TRACE_CONTENT` to `true`.",
  read({ attributes, hasDropped }) {
    const request = itemsAt(attributes, "gen_ai.prompt");
    const choices = itemsAt(attributes, "gen_ai.completion");
    if (request.length + choices.length > 0 && attributes.get("llm.request.type") !== "embedding") {
      const definitions = itemsAt(attributes, "llm.request.functions").map((tool) => ({
        name: tool.get("name"),
        description: tool.get("description"),
        parameters: dataOf(tool.get("parameters") ?? tool.get("arguments") ?? tool.get("input_schema")),
      }));
      return {
        kind: "model",
        model: modelIn(attributes),
        request: request.flatMap((item) => messageIn(item, hasDropped)),
        reply: choices
          .filter((choice) => choice.get("role") !== "thinking")
          .slice(0, 1)
          .flatMap((choice) => messageIn(new Map([...choice, ["role", "assistant"]]), hasDropped)),
        definitions: hasDropped ? undefined : definitions,
        isPartial: hasDropped,
      };
    }
    const kind = textAt(attributes, "traceloop.span.kind");
    if (kind !== "tool") return kind ? { kind: "agent" } : undefined;
    return {
      kind: "tool",
      name: textAt(attributes, "gen_ai.tool.name", "traceloop.entity.name"),
      callId: textAt(attributes, "gen_ai.tool.call.id"),
      input: argumentsIn(objectOr(dataOf(attributes.get("traceloop.entity.input")))),
      output: attributes.get("traceloop.entity.output"),
    };
  },
};

function messageIn(item: Attributes, hasDropped: boolean): JsonObject[] {
  const role = item.get("role");
  const content = item.get("content");
  const legacy = new Map(["name", "arguments"].map((field) => [field, item.get(`function_call.${field}`)]));
  const calls = [...itemsAt(item, "tool_calls"), legacy]
    .filter((call) => call.get("name"))
    .map((call) => ({
      id: call.get("id"),
      function: { name: call.get("name"), arguments: call.get("arguments") ?? (hasDropped ? REDACTED : "") },
    }));
  // Content that had parts was written as JSON.
  const parts =
    role !== "tool" && typeof content === "string" && content.startsWith('[{"type"') && listOf(content);
  return role
    ? [{ role, content: parts || content, tool_call_id: item.get("tool_call_id"), tool_calls: calls }]
    : [];
}

/** A decorator records how its function was called. Arguments that were passed by position have no names. */
function argumentsIn({ inputs, args, kwargs }: JsonObject): unknown {
  const [first, ...others] = listOr(args);
  if (first === undefined) return inputs ?? kwargs;
  return isJsonObject(first) && others.length === 0 ? first : undefined;
}

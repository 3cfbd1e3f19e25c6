import { isJsonObject, type JsonObject, listOr, objectOr } from "../../../base/json/value.ts";
import { type Attributes, type Span, type SpanEvent, textAt } from "../span.ts";
import {
  type Convention,
  dataOf,
  type ListReader,
  listOf,
  type ModelReading,
  REDACTED,
} from "./convention.ts";

const DETAILS_EVENT = "gen_ai.client.inference.operation.details";
const MESSAGE_EVENT = /^gen_ai\.(system|user|assistant|tool)\.message$/;
const MODEL_OPERATION = /^(?:chat|generate_content|text_completion)$/;

/** OpenTelemetry's own conventions, which AI SDK 7 and today's OpenLLMetry write too. */
export const genAi: Convention = {
  name: "GenAI",
  switchOn:
    "Unless log events bring them, their tool calls cannot be read. Set `OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT` to `true` (to `span_only` with `gen_ai_latest_experimental`), and export logs too. In the AI SDK, leave `recordInputs` and `recordOutputs` on, and in OpenLLMetry `TRACELOOP_TRACE_CONTENT`.",
  read(span, lists) {
    const details = span.events.filter(({ name }) => name === DETAILS_EVENT);
    const attributes: Attributes =
      details.length > 0
        ? new Map([span, ...details].flatMap((each) => [...each.attributes]))
        : span.attributes;
    const operation = textAt(attributes, "gen_ai.operation.name", "llm.request.type");
    if (operation === "execute_tool" && !span.isLog) {
      return {
        kind: "tool",
        name: textAt(attributes, "gen_ai.tool.name"),
        callId: textAt(attributes, "gen_ai.tool.call.id"),
        input: attributes.get("gen_ai.tool.call.arguments"),
        output: attributes.get("gen_ai.tool.call.result"),
      };
    }
    const content = inAttributes(attributes, lists) ?? inMessageEvents(span) ?? inContentEvents(span.events);
    const model = modelIn(attributes);
    const definitions = attributes.get("gen_ai.tool.definitions");
    if (operation === "invoke_agent" || operation === "invoke_workflow")
      return { kind: "agent", model, definitions, ...content };
    const isModel = !span.isLog && (operation ? MODEL_OPERATION.test(operation) : model !== undefined);
    return content || isModel ? { kind: "model", model, definitions, ...content } : undefined;
  },
};

export const modelIn = (attributes: Attributes): string | undefined =>
  textAt(attributes, "gen_ai.response.model", "gen_ai.request.model");

type Content = Pick<ModelReading, "request" | "history" | "reply" | "isPartial" | "isPromptCut">;

function inAttributes(attributes: Attributes, lists: ListReader): Content | undefined {
  const [instructions, input, output] = ["system_instructions", "input.messages", "output.messages"].map(
    (name) => attributes.get(`gen_ai.${name}`),
  );
  if (input == null && output == null) return undefined;
  const system = listOf(instructions) ?? instructions;
  const choices = listOf(output) ?? [];
  const history = lists.read(input, fromParts);
  return {
    request: system ? fromParts({ role: "system", parts: system }) : [],
    history,
    // Several choices are alternatives. Several messages of the Responses API are one reply.
    reply: (Number(attributes.get("gen_ai.request.choice.count")) > 1
      ? choices.slice(0, 1)
      : choices
    ).flatMap((choice) => fromParts({ role: "assistant", ...choice })),
    isPartial: !history,
    isPromptCut: typeof system === "string" && system.startsWith("[{"),
  };
}

/** A message for each part, since an agent's span lists the calls and results of all its steps as one message. */
function fromParts(message: JsonObject): JsonObject[] {
  const { role, parts } = message;
  if (!Array.isArray(parts)) return [message];
  const content = parts.filter(isJsonObject).map(inAnthropicForm);
  return role === "assistant" ? content.map((part) => ({ role, content: [part] })) : [{ role, content }];
}

function inAnthropicForm(part: JsonObject): JsonObject {
  const { type, id, name } = part;
  if (type === "tool_call") return { type: "tool_use", id, name, input: part.arguments };
  // Drafts of the convention said `result`.
  if (type === "tool_call_response")
    return { type: "tool_result", tool_use_id: id, content: part.response ?? part.result };
  return type === "text" || type === "reasoning" ? { type, text: part.content ?? part.text } : part;
}

/** Up to version 1.36, each message was an event. Without consent to record content, they have only ids and names. */
function inMessageEvents({ events, hasDropped }: Span): Content | undefined {
  const request: JsonObject[] = [];
  const reply: JsonObject[] = [];
  for (const { name, attributes, body } of events) {
    const role = MESSAGE_EVENT.exec(name)?.[1];
    if (!role && name !== "gen_ai.choice") continue;
    const fields = objectOr(
      dataOf(body ?? attributes.get("gen_ai.event.content")) ?? Object.fromEntries(attributes),
    );
    if (role) request.push(fromEvent(role, fields));
    else if (!fields.index)
      reply.push(
        fromEvent("assistant", { tool_calls: fields.tool_calls, ...objectOr(dataOf(fields.message)) }),
      );
  }
  return request.length + reply.length > 0 ? { request, reply, isPartial: hasDropped } : undefined;
}

function fromEvent(role: string, { id, content, tool_calls }: JsonObject): JsonObject {
  const calls = listOr(dataOf(tool_calls))
    .map(objectOr)
    .map((call) => ({ id: call.id, function: { arguments: REDACTED, ...objectOr(call.function) } }));
  return {
    role,
    tool_call_id: id,
    content: content ?? (role === "assistant" ? "" : REDACTED),
    tool_calls: calls,
  };
}

/** Up to version 1.26, two events of the span held Chat Completions messages. */
function inContentEvents(events: readonly SpanEvent[]): Content | undefined {
  const [prompt, completion] = ["prompt", "completion"].map((side) =>
    events.find(({ name }) => name === `gen_ai.content.${side}`)?.attributes.get(`gen_ai.${side}`),
  );
  if (prompt == null && completion == null) return undefined;
  const sole = dataOf(completion);
  return {
    request: listOf(prompt),
    reply: isJsonObject(sole) ? [sole] : listOf(sole)?.slice(0, 1),
    isPartial: !listOf(prompt),
  };
}

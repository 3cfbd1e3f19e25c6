import { asText, isJsonObject, type JsonObject } from "../base/json/value.ts";

export type TranscriptCall = { id?: string; name: string; arguments: string };
export type ToolResult = { id?: string; name?: string; value: unknown; isError: boolean };

/** What a message holds, in no provider's format. */
export type Entry =
  | { kind: "system" | "user" | "text" | "reasoning"; text: string }
  /** A part of a user's message that is not text, and a label to show in its place. */
  | { kind: "attachment"; text: string }
  | { kind: "call"; call: TranscriptCall }
  | { kind: "result"; result: ToolResult }
  /** The end of a reply that shares its message with the next. */
  | { kind: "boundary" };

export type TranscriptFormat =
  | "OpenAI Chat Completions"
  | "OpenAI Responses"
  | "Anthropic"
  | "AI SDK model messages"
  | "AI SDK UI messages";

/** Where a reader says what it has noticed. */
export type Notes = { format(format: TranscriptFormat): void; leftOut(kind: string): void };

const UNNOTED: Notes = { format() {}, leftOut() {} };

const SPEAKERS = new Map<unknown, "system" | "user" | "text">([
  ["system", "system"],
  ["developer", "system"],
  ["user", "user"],
  ["human", "user"],
  ["assistant", "text"],
  ["ai", "text"],
]);

export const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** An item of the Responses API that has no role. */
export function isItem({ type }: JsonObject): boolean {
  return typeof type === "string" && /^reasoning$|^item_reference$|^mcp_|_call(?:_output)?$/.test(type);
}

/** A message's entries, or `undefined` when its role is not known. */
export function entriesOf(message: JsonObject, notes = UNNOTED): Entry[] | undefined {
  if (message.role === undefined) return readPart(message, "text", notes);
  const role = asText(message.role).trim().toLowerCase();
  const content = message.parts ?? message.content ?? message.refusal;
  if (role === "tool" || role === "function") {
    if (Array.isArray(content) && content.some((part) => /^tool[-_]/.test(asText(part?.type))))
      return readParts(content, "text", notes);
    notes.format("OpenAI Chat Completions");
    return [result(message.tool_call_id, message.name, content, message.status === "error")];
  }
  const speaker = SPEAKERS.get(role);
  if (!speaker) return undefined;
  const reasoning = textOf(message.reasoning_content ?? message.reasoning);
  const calls = [message.tool_calls, message.function_call].flat().filter(isJsonObject);
  if (calls.length > 0) notes.format("OpenAI Chat Completions");
  return [
    ...(reasoning ? [{ kind: "reasoning", text: reasoning } as const] : []),
    ...readParts(content, speaker, notes),
    ...calls.map((each) => {
      const inner = [each.function, each.custom].find(isJsonObject) ?? each;
      return call(each.id, inner.name, inner.arguments ?? inner.args ?? inner.input);
    }),
    ...readParts(message.parts ? [] : message.toolInvocations, speaker, notes),
  ];
}

/** What intent rules read of a message: the user's own words. It is `undefined` when the user does not speak in it. */
export function userWordsIn(entries: readonly Entry[]): string | undefined {
  const texts = entries.flatMap((entry) => (entry.kind === "user" ? entry.text : []));
  return texts.length > 0 || entries.some(({ kind }) => kind === "attachment") ? texts.join("\n") : undefined;
}

type Speaker = "system" | "user" | "text";

function readParts(content: unknown, speaker: Speaker, notes: Notes): Entry[] {
  return [content ?? []]
    .flat()
    .flatMap((part): Entry[] =>
      isJsonObject(part) ? readPart(part, speaker, notes) : [{ kind: speaker, text: asText(part ?? "") }],
    );
}

function readPart(part: JsonObject, speaker: Speaker, notes: Notes): Entry[] {
  const type = textOf(part.type) ?? "";
  if ("state" in part && "toolCallId" in part) return readUiTool(part, type, notes);
  switch (type) {
    case "text":
    case "input_text":
    case "output_text":
    case "refusal":
      return [{ kind: speaker, text: asText(part.text ?? part.refusal ?? "") }];
    case "reasoning":
    case "thinking": {
      const text =
        part.text ?? part.thinking ?? part.reasoning ?? plainText(part.summary) ?? plainText(part.content);
      return [{ kind: "reasoning", text: textOf(text) ?? "" }];
    }
    case "step-start":
      return [{ kind: "boundary" }];
    case "function_call":
    case "custom_tool_call":
      notes.format("OpenAI Responses");
      return [call(part.call_id ?? part.id, part.name, part.arguments ?? part.input)];
    case "function_call_output":
    case "custom_tool_call_output":
      return [result(part.call_id, undefined, part.output, false)];
    case "tool_use":
      notes.format("Anthropic");
      return [call(part.id, part.name, part.input)];
    case "tool_result":
      return [result(part.tool_use_id, undefined, part.content, part.is_error === true)];
    case "tool-call":
      notes.format("AI SDK model messages");
      return [call(part.toolCallId, part.toolName, part.input ?? part.args)];
    case "tool-result": {
      const { toolCallId, toolName, output } = part;
      if (
        !isJsonObject(output) ||
        !/^(?:(?:error-)?(?:text|json)|content|execution-denied)$/.test(asText(output.type))
      )
        return [result(toolCallId, toolName, output ?? part.result, part.isError === true)];
      return [
        result(toolCallId, toolName, output.value ?? output.reason, /error|denied/.test(asText(output.type))),
      ];
    }
    case "tool-invocation":
      return isJsonObject(part.toolInvocation) ? readUiTool(part.toolInvocation, type, notes) : [];
    default:
      notes.leftOut(type || Object.keys(part)[0] || "empty");
      // A message that is only a picture still starts a run.
      return speaker === "user" ? [{ kind: "attachment", text: `[${type || "attachment"}]` }] : [];
  }
}

/** A UI message keeps a call and its result in one part. */
function readUiTool(part: JsonObject, type: string, notes: Notes): Entry[] {
  notes.format("AI SDK UI messages");
  const { toolCallId: id, state } = part;
  const name = part.toolName ?? type.replace(/^tool-/, "");
  const made = call(id, name, part.input ?? part.rawInput ?? part.args);
  if (state === "output-available" || state === "result")
    return [made, result(id, name, part.output ?? part.result, false)];
  if (state === "output-error") return [made, result(id, name, part.errorText, true)];
  return state === "output-denied" ? [made, result(id, name, "The user denied this call.", true)] : [made];
}

const idOf = (id: unknown): string | undefined =>
  typeof id === "number" ? String(id) : textOf(id) || undefined;

function call(id: unknown, name: unknown, input: unknown): Entry {
  const text = typeof input === "string" ? input : JSON.stringify(input ?? {});
  return { kind: "call", call: { id: idOf(id), name: textOf(name) ?? "", arguments: text } };
}

function result(id: unknown, name: unknown, value: unknown, isError: boolean): Entry {
  return {
    kind: "result",
    result: { id: idOf(id), name: textOf(name), value: plainText(value) ?? value ?? "", isError },
  };
}

/** The text of a list that holds only text parts. */
function plainText(parts: unknown): string | undefined {
  const isText = (part: unknown) =>
    isJsonObject(part) && /text$/.test(asText(part.type)) && typeof part.text === "string";
  return Array.isArray(parts) && parts.length > 0 && parts.every(isText)
    ? parts.map(({ text }) => text).join("\n")
    : undefined;
}

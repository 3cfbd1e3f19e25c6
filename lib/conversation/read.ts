import { asText, isJsonObject, type JsonObject } from "../base/json/value.ts";
import type { Message } from "./message.ts";
import { isResultPart, type Notes, PartReader, type Speaker } from "./parts.ts";

const SPEAKERS = new Map<unknown, Speaker | "tool">([
  ["system", "system"],
  ["developer", "system"],
  ["user", "user"],
  ["human", "user"],
  ["assistant", "assistant"],
  ["ai", "assistant"],
  ["model", "assistant"],
  ["tool", "tool"],
  ["function", "tool"],
]);

/** Whether this is a message in some dialect. An item of the Responses API has no role, and Gemini needs none. */
export function isMessage(value: unknown): value is JsonObject {
  if (!isJsonObject(value)) return false;
  const { role, type, parts } = value;
  if (typeof role === "string" || Array.isArray(parts) || (SPEAKERS.has(type) && "content" in value))
    return true;
  return (
    typeof type === "string" &&
    /^(?:reasoning|item_reference|compaction)$|^mcp_|_call(?:_output)?$/.test(type)
  );
}

/**
 * Reads one message of Chat Completions, Responses, Anthropic, Gemini, Bedrock or the AI SDK. It may give several,
 * since Anthropic and others put results inside a user's message. An unknown role gives `undefined`.
 */
export function readMessage(raw: JsonObject, notes?: Notes): Message[] | undefined {
  const reader = new PartReader(notes);
  const content = raw.parts ?? raw.content ?? raw.refusal;
  const role = raw.role ?? (raw.parts ? "user" : SPEAKERS.has(raw.type) ? raw.type : undefined);
  const speaker = SPEAKERS.get(role) ?? SPEAKERS.get(asText(role).trim().toLowerCase());

  if (role === undefined) reader.read(raw, "assistant");
  else if (!speaker) return undefined;
  else if (speaker !== "tool") {
    reader.think(raw.reasoning_content ?? raw.reasoning);
    reader.read(content, speaker);
    reader.readCalls(raw.tool_calls ?? raw.toolCalls);
    reader.readCalls(raw.function_call);
    if (!raw.parts) reader.read(raw.toolInvocations, speaker);
  } else if (Array.isArray(content) && content.some(isResultPart)) reader.read(content, "assistant");
  else
    reader.result(raw.tool_call_id ?? raw.toolCallId, raw.name, content, raw.status === "error" || undefined);
  return reader.messages();
}

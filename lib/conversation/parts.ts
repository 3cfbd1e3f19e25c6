import { stringifyExact } from "../base/json/exact.ts";
import { isJsonNumber } from "../base/json/numbers.ts";
import {
  asText,
  isJsonObject,
  type JsonObject,
  listOr,
  objectOr,
  textOf,
  valueAt,
} from "../base/json/value.ts";
import type { AssistantMessage, Message, ToolResult, UserMessage } from "./message.ts";

export type MessageFormat =
  | "OpenAI Chat Completions"
  | "OpenAI Responses"
  | "Anthropic"
  | "Gemini"
  | "Bedrock"
  | "AI SDK model messages"
  | "AI SDK UI messages";

/** Where the reader says which dialects it met, and which kinds of part it left out. */
export type Notes = { dialect(dialect: MessageFormat): void; leftOut(kind: string): void };

export type Speaker = "system" | "user" | "assistant";

export function isResultPart(part: unknown): boolean {
  return isJsonObject(part) && /^tool[-_]|^function_?response$|^toolResult$/i.test(kindOf(part));
}

/** Gemini's and Bedrock's parts have no `type`, and are known by the key that holds them. */
function kindOf(part: JsonObject): string {
  const isContent = (key: string) => part[key] != null && !/^thought/.test(key);
  return textOf(part.type) ?? Object.keys(part).find(isContent) ?? "empty";
}

/** Sorts the parts of one raw message into replies, results and what the user or the system says. */
export class PartReader {
  private readonly done: Message[] = [];
  private reply: AssistantMessage | undefined;
  /** They follow the reply, although a UI message has each beside its call. */
  private results: ToolResult[] = [];
  private spoken: (Pick<UserMessage, "text" | "attachments"> & { role: "user" | "system" }) | undefined;

  constructor(private readonly notes: Notes | undefined) {}

  messages(): Message[] {
    this.endReply();
    if (this.spoken) this.done.push(this.spoken);
    return this.done;
  }

  read(content: unknown, speaker: Speaker): void {
    if (Array.isArray(content)) for (const part of content) this.readPart(part, speaker);
    else this.readPart(content, speaker);
  }

  readCalls(calls: unknown): void {
    if (calls == null) return;
    for (const each of Array.isArray(calls) ? calls : [calls]) {
      if (!isJsonObject(each)) continue;
      const { name, arguments: text, args, input } = [each.function, each.custom].find(isJsonObject) ?? each;
      this.call("OpenAI Chat Completions", each.id, name, text ?? args ?? input);
    }
  }

  private readPart(part: unknown, speaker: Speaker): unknown {
    if (!isJsonObject(part)) return part != null && this.say(part, speaker);
    const kind = kindOf(part);
    const held = isJsonObject(part[kind]) ? part[kind] : {};
    if ("state" in part && "toolCallId" in part) return this.readUiTool(part, kind);
    switch (kind) {
      case "text":
      case "input_text":
      case "output_text":
      case "refusal":
        return part.thought ? this.think(part.text) : this.say(part.text ?? part.refusal ?? "", speaker);
      case "reasoning":
      case "thinking":
        return this.think(part.text ?? part[kind] ?? plainText(part.summary) ?? plainText(part.content));
      case "reasoningContent":
        return this.think(isJsonObject(held.reasoningText) && held.reasoningText.text);
      case "guardContent":
        return this.read(held.text, speaker);
      case "cachePoint":
        return;
      case "step-start":
        return this.endReply();

      case "function_call":
      case "functionCall":
        return part.type
          ? this.call("OpenAI Responses", part.call_id ?? part.id, part.name, part.arguments)
          : this.call("Gemini", held.id, held.name, held.args);
      // Free text is not malformed JSON, so it stands as `{ input }`.
      case "custom_tool_call":
        return this.call("OpenAI Responses", part.call_id ?? part.id, part.name, { input: part.input });
      case "local_shell_call":
      case "shell_call":
      case "apply_patch_call": {
        const name = kind.slice(0, -"_call".length);
        return this.call("OpenAI Responses", part.call_id ?? part.id, name, part.action ?? part.operation);
      }
      case "local_shell_call_output":
      case "shell_call_output":
      case "apply_patch_call_output": {
        const hasFailed = (each: unknown) => objectOr(objectOr(each).outcome).exit_code;
        const isError = part.status === "failed" || listOr(part.output).some(hasFailed) || undefined;
        return this.result(part.call_id ?? part.id, undefined, part.output, isError);
      }
      case "function_call_output":
      case "custom_tool_call_output":
        return this.result(part.call_id, undefined, part.output);
      case "function_response":
      case "functionResponse":
        return this.result(held.id, held.name, held.response);
      case "tool_use":
        return this.call("Anthropic", part.id, part.name, part.input);
      case "tool_result":
        // A tool that is still running sends its result later, under the same id.
        if (part.status === "running") return;
        return this.result(part.tool_use_id, undefined, part.content, flagIn(part.is_error ?? part.status));
      case "toolUse":
        return this.call("Bedrock", held.toolUseId, held.name, held.input);
      case "toolResult":
        return this.result(held.toolUseId, undefined, held.content, flagIn(held.status));
      case "tool-call":
        return this.call("AI SDK model messages", part.toolCallId, part.toolName, part.input ?? part.args);
      case "tool-result": {
        const { toolCallId, toolName, output } = part;
        const isTyped = isJsonObject(output) && SDK_OUTPUT.test(asText(output.type));
        // `text` and `json` say only that the tool did not throw.
        const isError =
          (isTyped ? /error|denied/.test(asText(output.type)) : part.isError === true) || undefined;
        const value = isTyped ? (output.value ?? output.reason) : (output ?? part.result);
        const isContent = isTyped && output.type === "content" && Array.isArray(value);
        return this.result(toolCallId, toolName, isContent ? value.map(withoutBytes) : value, isError);
      }
      case "tool-invocation":
        return isJsonObject(part.toolInvocation) && this.readUiTool(part.toolInvocation, kind);
      case "custom":
        // AI SDK 7 names a provider's own part as in `openai.compaction`.
        return this.leaveOut(textOf(part.kind)?.split(".").at(-1) ?? kind, speaker);
      default:
        return this.leaveOut(kind, speaker);
    }
  }

  private leaveOut(kind: string, speaker: Speaker): void {
    this.notes?.leftOut(kind);
    if (speaker === "assistant" && !holdsUnseenText(kind)) return;
    // A message that is only a picture is still a message.
    this.spoken ??= { role: speaker === "user" ? speaker : "system", text: "" };
    this.spoken.attachments ??= [];
    this.spoken.attachments.push(kind);
  }

  /** A UI message keeps a call and its result in one part. */
  private readUiTool(part: JsonObject, kind: string): void {
    const { toolCallId: id, state } = part;
    const name = part.toolName ?? kind.replace(/^tool-/, "");
    this.call("AI SDK UI messages", id, name, part.input ?? part.rawInput ?? part.args);
    if (state === "output-error") this.result(id, name, part.errorText, true);
    else if (state === "output-denied") this.result(id, name, "The user denied this call.", true);
    else if ((state === "output-available" || state === "result") && !part.preliminary)
      this.result(id, name, part.output ?? part.result);
  }

  private say(value: unknown, speaker: Speaker): void {
    const text = asText(value);
    if (speaker !== "assistant") {
      this.spoken ??= { role: speaker, text: "" };
      this.spoken.text += this.spoken.text && text ? `\n${text}` : text;
    } else if (text !== "") {
      const reply = this.replyForWords();
      reply.text += reply.text ? `\n\n${text}` : text;
    }
  }

  think(text: unknown): void {
    if (typeof text === "string" && text !== "") this.replyForWords().reasoning?.push({ text });
  }

  call(dialect: MessageFormat, id: unknown, name: unknown, input: unknown): void {
    this.notes?.dialect(dialect);
    const text = textOf(input) ?? stringifyExact(input ?? {});
    this.openReply().calls.push({ id: idOf(id), name: textOf(name) ?? "", arguments: text });
  }

  result(id: unknown, name: unknown, content: unknown, isError?: boolean): void {
    const data = plainText(content) ?? bedrockJson(content) ?? content ?? "";
    const value = typeof data === "string" ? undefined : data;
    const kinds = Array.isArray(value)
      ? value.filter(isJsonObject).map((part) => (isMediaPart(part) ? kindOf(part) : ""))
      : [];
    const attachments = kinds.some(Boolean) ? kinds.filter(Boolean) : undefined;
    this.results.push({
      role: "tool",
      callId: idOf(id),
      name: textOf(name),
      text: asText(data),
      value,
      isError,
      attachments,
    });
  }

  /** Words that come after a result belong to the next reply. */
  private replyForWords(): AssistantMessage {
    if (this.results.length > 0) this.endReply();
    return this.openReply();
  }

  private openReply(): AssistantMessage {
    this.reply ??= { role: "assistant", text: "", reasoning: [], calls: [] };
    return this.reply;
  }

  private endReply(): void {
    if (this.reply) this.done.push(this.reply);
    for (const result of this.results) this.done.push(result);
    this.reply = undefined;
    this.results = [];
  }
}

/** Whether a part of a reply stands for text which the provider holds: a hosted tool's result, or earlier history. */
export const holdsUnseenText = (kind: string): boolean =>
  /result$|_call$|_output$|^item_reference$|^compaction$/i.test(kind) && !kind.startsWith("tool_search");

const MEDIA = /image|file|document|audio|video|media/;
const SDK_LINK = /^(?:image-)?(?:file|image)-(?:url|id|reference)$/;

const SDK_OUTPUT = /^(?:(?:error-)?(?:text|json)|content|execution-denied)$/;

const idOf = (id: unknown): string => (isJsonNumber(id) ? String(id) : (textOf(id) ?? ""));

/** Anthropic's `is_error`, or its or Bedrock's `status`. */
function flagIn(flag: unknown): boolean | undefined {
  return flag == null ? undefined : flag === true || flag === "error" || flag === "failed";
}

/** The text of a list that holds only text parts. */
function plainText(parts: unknown): string | undefined {
  const isText = (part: unknown) =>
    isJsonObject(part) &&
    typeof part.text === "string" &&
    (part.type ? /text$/.test(asText(part.type)) : Object.keys(part).length === 1);
  return Array.isArray(parts) && parts.length > 0 && parts.every(isText)
    ? parts.map(({ text }) => text).join("\n")
    : undefined;
}

function bedrockJson(parts: unknown): unknown {
  return Array.isArray(parts) && parts.length === 1 && isJsonObject(parts[0]) ? parts[0].json : undefined;
}

/** A picture or a file among a result's parts. A row of data such as `{ type: "file", name }` has no content. */
function isMediaPart(part: JsonObject): boolean {
  const holders = ["source", "data", "image", "image_url", "file_id", "file_data", "file_url", "document"];
  const kind = kindOf(part);
  return SDK_LINK.test(kind) || (MEDIA.test(kind) && holders.some((key) => key in part));
}

/** AI SDK 7 may give a file as bytes, whose JSON has a member for each. */
function withoutBytes(part: unknown): unknown {
  const isBytes = (data: unknown) => ArrayBuffer.isView(data) || data instanceof ArrayBuffer;
  return isJsonObject(part) && isBytes(valueAt(part, ["data", "data"])) ? { ...part, data: "" } : part;
}

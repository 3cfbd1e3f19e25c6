import { isJsonObject, type JsonObject, listOr, objectOr, textOf, valueAt } from "../../base/json/value.ts";
import type { Message } from "../../conversation/message.ts";
import type { MessageFormat } from "../../conversation/parts.ts";
import type { LoggedRequest } from "../arrival.ts";
import type { LogContext } from "../format.ts";
import { conversationIdIn, firstOf, HISTORIES, nameIn, unpacked } from "../keys.ts";
import { isLoggedMessage } from "../messages.ts";
import { STORED_PROMPT } from "../out-of-sight.ts";
import { readTime } from "../time.ts";
import { eventsIn, isStreamEvent, StreamedReply } from "./streams.ts";

const words = (text: string) => text.split(" ");

/** The keys under which loggers put a request, those for its response, and those that may hold either. */
const REQUESTS = words(
  "request request_body requestBody inputs inputBodyJson modelInput proxy_server_request kwargs",
);
const RESPONSES = words(
  "response response_body responseBody output outputs outputBodyJson modelOutput result completion chunks choices candidates generations",
);
const ENVELOPES = [...REQUESTS, ...words("body params data payload"), ...RESPONSES, "content", "message"];
/** Those after the first are alternatives to it, not what followed it. */
const ALTERNATIVES = new Set(words("choices candidates generations"));
const IS_RESPONSE = new Set(RESPONSES);

const SETTINGS = words("toolConfig config model_parameters optional_params");
export const TIMES = words(
  "timestamp @timestamp request_created_at startTime start_time created_at createdAt created time ts",
);
const MODELS = words("model modelId modelVersion request_model");
/** Gemini's, which its clients put under `config`. */
const INSTRUCTIONS = words("systemInstruction system_instruction");
const CACHES = words("cachedContent cached_content");
const LABELS = words("metadata request_properties properties requestMetadata headers");

type Facts = Pick<
  LoggedRequest,
  "id" | "at" | "model" | "tools" | "outOfSight" | "previousId" | "responseId"
> & {
  system?: unknown;
};

/** An exchange that is being put together. */
export type Draft = Facts & {
  request: Message[];
  reply: Message[];
  /** What the response says. The request and the record around it count first. */
  echoed: Facts;
  stream?: StreamedReply;
  /** Definitions that stand among the messages. */
  inlineTools?: LoggedRequest["tools"];
  hasHistory?: boolean;
  /** Its request and its response have the same id, so they may come in either order. */
  isPaired?: boolean;
};

export const emptyDraft = (): Draft => ({ request: [], reply: [], echoed: {} });

/** Finds requests and responses in any dialect, through whatever holds them. A response belongs to the request before it. */
export class BodyReader {
  draft = emptyDraft();
  /** How many messages, events and lists of tools have been met. */
  finds = 0;

  constructor(
    private readonly log: LogContext,
    private readonly onExchange: (exchange: LoggedRequest) => void,
    private readonly onDialect?: (dialect: MessageFormat) => void,
  ) {}

  /** `isAsked` says that the request is known already, so that a copy further in is not taken for another. */
  visit(given: unknown, isReply: boolean, isAsked = false): void {
    const value = typeof given === "string" ? (eventsIn(given) ?? unpacked(given)) : given;
    if (Array.isArray(value)) {
      if (!value.some((item) => isLoggedMessage(item) && !isStreamEvent(item)))
        for (const item of value) this.visit(item, isReply, isAsked);
      else if (isReply) this.append(value, true);
      else if (!isAsked) this.begin(value);
    } else if (!isJsonObject(value)) return;
    else if (isStreamEvent(value)) this.addEvent(value);
    else if (isLoggedMessage(value)) {
      this.append([value], isReply || this.draft.hasHistory === true);
      this.noteFacts(value, this.draft.echoed);
    } else this.visitHolder(value, isReply, isAsked);
  }

  /** Hands on the exchange so far, and begins another. */
  finish(): void {
    const { draft } = this;
    const { request, reply, echoed, stream } = draft;
    this.draft = emptyDraft();
    for (const message of this.read(stream?.messages() ?? [])) reply.push(message);
    if (request.length + reply.length === 0) return;
    const content = draft.system ?? echoed.system;
    const outOfSight = draft.outOfSight ?? echoed.outOfSight;
    const [listed, inline] = [draft.tools ?? echoed.tools, draft.inlineTools];
    this.onExchange({
      request: content == null ? request : [...this.read([{ role: "system", content }]), ...request],
      reply,
      id: draft.id ?? echoed.id,
      at: draft.at ?? echoed.at,
      model: draft.model ?? echoed.model,
      // A stored prompt has tools of its own.
      tools:
        outOfSight === STORED_PROMPT
          ? undefined
          : listed && inline
            ? this.merged(listed, inline)
            : (listed ?? inline),
      outOfSight,
      previousId: draft.previousId ?? echoed.previousId,
      responseId: draft.responseId ?? echoed.responseId,
    });
  }

  private visitHolder(holder: JsonObject, isReply: boolean, isAsked: boolean): void {
    const before = this.finds;
    if (!isReply && !isAsked) this.visitHistory(holder);
    const asked = isAsked ? -1 : before;
    for (const key of ENVELOPES) {
      if (holder[key] == null) continue;
      const inner = ALTERNATIVES.has(key) ? listOr(unpacked(holder[key])).flat().slice(0, 1) : holder[key];
      this.visit(inner, isReply || IS_RESPONSE.has(key), this.finds > asked && this.draft.hasHistory);
    }
    // The AI SDK's result is a reply without its role.
    if (holder.finishReason && this.finds === before && (holder.content || holder.toolCalls))
      this.append(
        [
          {
            role: "assistant",
            ...(holder.content
              ? { content: holder.content }
              : { content: holder.text, toolCalls: holder.toolCalls }),
          },
        ],
        true,
      );
    // An agent's response may be its whole state, which replaces the request.
    if (isReply && this.finds === before && listOr(holder.messages).some(isLoggedMessage)) {
      const isWhole = this.read(listOr(holder.messages).slice(0, 1))[0]?.role !== "assistant";
      if (isWhole) this.draft.request = [];
      this.append(listOr(holder.messages), !isWhole);
    }

    const facts =
      isReply || holder.choices || holder.finishReason || holder.object === "response"
        ? this.draft.echoed
        : this.draft;
    const definitions = definitionsIn(holder);
    if (definitions) this.finds++;
    if (definitions && !this.draft.tools)
      facts.tools ??= this.log.tools.read(definitions, this.log.messages.lineOf);
    if (this.finds > before) this.noteFacts(holder, facts);
  }

  /** A request has one history: a list, or else the text of a prompt. */
  private visitHistory(holder: JsonObject): void {
    const before = this.finds;
    for (const key of HISTORIES) if (holder[key] && this.finds === before) this.visit(holder[key], false);
    if (this.finds > before || typeof holder.model !== "string" || /embed/.test(holder.model)) return;
    // LiteLLM writes `{}` for messages that it keeps elsewhere.
    const content = HISTORIES.map((key) => textOf(holder[key])).find(
      (text) => text && !/^(?:\{\}|\[\])$/.test(text),
    );
    if (content) this.begin([{ role: "user", content }]);
  }

  private begin(list: unknown[]): void {
    const { request, reply, stream, isPaired } = this.draft;
    if (request.length > 0 || (!isPaired && (reply.length > 0 || stream))) this.finish();
    this.draft.hasHistory = true;
    this.append(list, false);
  }

  private append(list: unknown[], isReply: boolean): void {
    const { draft } = this;
    const inline = list.some(isToolList) ? list.flatMap(toolsAmongMessages) : [];
    if (inline.length > 0) draft.inlineTools = this.log.tools.read(inline, this.log.messages.lineOf);
    const messages = inline.length > 0 ? list.filter((each) => !isToolList(each)) : list;
    const side = isReply || (draft.reply.length > 0 && !draft.isPaired) ? draft.reply : draft.request;
    for (const message of this.read(messages)) side.push(message);
    this.finds++;
  }

  private addEvent(event: JsonObject): void {
    this.finds++;
    this.draft.stream ??= new StreamedReply();
    this.draft.stream.add(event);
    // The last event of a Responses stream holds all of it.
    if (/^response\.(?:completed|incomplete|failed)$/.test(textOf(event.type) ?? ""))
      this.visit(event.response, true);
    this.noteFacts(objectOr(event.message ?? event), this.draft.echoed);
  }

  private noteFacts(holder: JsonObject, facts: Facts): void {
    const config = objectOr(holder.config);
    const gemini = firstOf(holder, INSTRUCTIONS) ?? firstOf(config, INSTRUCTIONS);
    facts.system ??= holder.system ?? holder.instructions ?? objectOr(gemini).parts ?? gemini;
    facts.model ??= nameIn(firstOf(holder, MODELS));
    facts.at ??= readTime(firstOf(holder, TIMES), this.log.notes);
    facts.id ??= conversationIdIn(holder);
    for (const key of LABELS) if (holder[key]) facts.id ??= conversationIdIn(holder[key]);
    if (objectOr(holder.prompt).id || firstOf(holder, CACHES) || firstOf(config, CACHES))
      facts.outOfSight = STORED_PROMPT;

    const conversation = nameIn(objectOr(holder.conversation).id ?? (holder.input && holder.conversation));
    facts.id ??= conversation;
    facts.previousId ??= conversation ?? nameIn(holder.previous_response_id);
    facts.responseId ??= conversation ?? (Array.isArray(holder.output) ? nameIn(holder.id) : undefined);
  }

  private merged(
    listed: NonNullable<LoggedRequest["tools"]>,
    inline: NonNullable<LoggedRequest["tools"]>,
  ): LoggedRequest["tools"] {
    const names = new Set(listed.map(({ name }) => name));
    const added = inline.filter(({ name }) => !names.has(name));
    return added.length > 0 ? this.log.tools.read([...listed, ...added], this.log.messages.lineOf) : listed;
  }

  private read(list: unknown[]): Message[] {
    return list.length > 0 ? this.log.messages.read(list, this.onDialect) : [];
  }
}

function definitionsIn(holder: JsonObject): unknown {
  const own = holder.tools ?? holder.functions;
  if (own) return own;
  for (const key of SETTINGS) {
    const tools = holder[key] && valueAt(unpacked(holder[key]), ["tools"]);
    if (tools) return tools;
  }
  return undefined;
}

/** Responses lists the tools that a search found, and Langfuse's LangChain handler appends each as a `tool` message. */
export function toolsAmongMessages(item: unknown): unknown[] {
  const { type, role, content, tools, tool_call_id } = objectOr(item);
  if (type === "tool_search_output" || type === "additional_tools") return listOr(tools);
  if (role !== "tool" || tool_call_id || !isJsonObject(content)) return [];
  const { name, parameters, input_schema } = objectOr(content.function ?? content);
  return name && (content.type === "function" || parameters || input_schema) ? [content] : [];
}

const isToolList = (item: unknown): boolean => toolsAmongMessages(item).length > 0;

import { messageIn } from "../../base/json/error-message.ts";
import { isJsonObject, type JsonObject, listOr, objectOr, textOf } from "../../base/json/value.ts";
import { notA, type Payload } from "../event-stream.ts";
import type { ItemFormat } from "../items/format.ts";
import type { ItemReply, Kind } from "../items/reply.ts";
import type { Finish } from "../usage.ts";
import {
  CALL_TYPE,
  callIn,
  type Definition,
  isHostedShell,
  newCallItem,
  newItemId,
  withArguments,
} from "./calls.ts";
import { itemEvents } from "./events.ts";

const EXPECTED = "a response";
const TEXT_DELTA = /^response\.(?:output_text|reasoning_text|reasoning_summary_text)\.delta$/;
const PART_EVENT = /^response\.(?:content_part|output_text|refusal)\./;
const LAST_EVENT = /^response\.(?:completed|incomplete|failed|done)$/;

/** The format for a request with these tools. */
export function responsesFormat(definitions: readonly Definition[]): ItemFormat {
  const names = new Set(definitions.map(({ name }) => name));
  return {
    expected: EXPECTED,
    indexKey: "output_index",
    reasoningNeeds: "sequel",

    read,
    kindOf,
    textOf: ({ summary, content }) =>
      [...listOr(summary), ...listOr(content)].map((part) => textOf(objectOr(part).text) ?? "").join(""),
    callIn: (item) => callIn(item, names),
    finishReasonOf,

    textItem,
    callItem(call, own) {
      if (own && callIn(own, names).name === call.name) return withArguments(own, call.arguments);
      const definition = definitions.find(({ name }) => name === call.name);
      return newCallItem(call, definition, own);
    },
    detached: (item) => ({ ...item, id: newItemId(String(item.id).replace(/_.*/s, "")) }),
    eventsOf: itemEvents,
    opening(envelope) {
      const response = {
        ...envelope,
        status: "in_progress",
        output: [],
        usage: null,
        incomplete_details: null,
      };
      return ["response.created", "response.in_progress"].map((type) => ({ type, response }));
    },
    whole: (envelope, output, { calls, usage = envelope.usage }) => ({
      ...envelope,
      // Calls that were held are whole, however the last attempt ended.
      ...((calls.length > 0 || envelope.status !== "incomplete") && {
        status: "completed",
        incomplete_details: null,
      }),
      output,
      usage,
    }),
    closing: (response) => [{ type: `response.${response.status}`, response }],
    failure(envelope, { error }) {
      const { code = null, message } = objectOr(error);
      return [
        { type: "error", code, message, param: null, error },
        {
          type: "response.failed",
          response: { ...envelope, status: "failed", output: [], error: { code, message } },
        },
      ];
    },
    numbered: (event, sequence_number) => ({ ...event, sequence_number }),
  };
}

export function textItem(text: string, own?: JsonObject): JsonObject {
  const content = [{ type: "output_text", text, annotations: [] }];
  return { id: newItemId("msg"), type: "message", role: "assistant", ...own, status: "completed", content };
}

function kindOf(item: JsonObject): Kind {
  const { type, execution } = item;
  if (type === "message") return "text";
  if (type === "reasoning") return "reasoning";
  if (CALL_TYPE.test(String(type))) return isHostedShell(item) ? "hosted" : "call";
  const awaitsAgent = type === "computer_call" || type === "mcp_approval_request" || execution === "client";
  return awaitsAgent ? "request" : "hosted";
}

function finishReasonOf({ status = "completed", incomplete_details }: JsonObject): Finish["finishReason"] {
  const raw = String(status === "incomplete" ? objectOr(incomplete_details).reason : status);
  if (status !== "incomplete") return { unified: status === "completed" ? "stop" : "error", raw };
  return { unified: raw === "content_filter" ? "content-filter" : "length", raw };
}

function read({ data: event, isWhole }: Payload, reply: ItemReply): JsonObject | undefined {
  const type = String(event.type);
  const response = isWhole ? event : event.response;
  const error = type === "error" ? (event.error ?? event) : (event.error ?? objectOr(response).error);
  if (error) return { ...objectOr(error), message: messageIn(error) };
  if (!isJsonObject(response)) return void readItemEvent(event, type, reply);

  const { output, output_text, ...envelope } = response;
  if (isWhole && !Array.isArray(output)) notA(EXPECTED);
  reply.envelope = { ...reply.envelope, ...envelope };
  reply.isFinished = isWhole || LAST_EVENT.test(type);
  if (!reply.isFinished) return undefined;
  // Clients take the last event's items for the reply, so one that was never streamed must be judged too.
  for (const [index, value] of listOr(output).filter(isJsonObject).entries()) {
    const item = isWhole ? undefined : reply.find(value.call_id, value.id, index);
    if (!item?.isDone) reply.close(item ?? reply.open(value), value);
  }
  return undefined;
}

/** Some servers leave out `output_index`, `content_index`, or an item's id. */
function readItemEvent(event: JsonObject, type: string, reply: ItemReply): void {
  const { output_index, item_id, item: value, delta } = event;
  const keys = [output_index, item_id, objectOr(value).call_id, objectOr(value).id];
  const known = type === "response.output_item.added" ? undefined : reply.find(...keys);
  const item = known ?? (isJsonObject(value) ? reply.open(value, ...keys) : undefined);
  if (!item) return;
  if (TEXT_DELTA.test(type)) reply.addText(item, textOf(delta) ?? "");
  if (type === "response.function_call_arguments.delta")
    item.value = { ...item.value, arguments: `${item.value.arguments ?? ""}${delta}` };
  if (type === "response.output_item.done" && isJsonObject(value)) reply.close(item, value);
  if (known ? item.events : !item.isDone)
    reply.keep(item, PART_EVENT.test(type) ? { content_index: 0, ...event } : event);
}
